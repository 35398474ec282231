package analyze

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"guardctl/engine/internal/effects"
)

func isInput(r *syntax.Redirect) bool {
	return slices.Contains([]syntax.RedirOperator{syntax.RdrIn, syntax.WordHdoc, syntax.Hdoc, syntax.DashHdoc}, r.Op)
}

func (sh *shell) redirectInput(r *syntax.Redirect, s *scope, stdin stream) stream {
	switch r.Op {
	case syntax.RdrIn:
		sh.opened = sh.file(nil, s, sh.target(r, s))
		return sh.read(sh.opened)
	case syntax.WordHdoc:
		return sh.streamOf(sh.literal(r.Word, s) + "\n")
	case syntax.Hdoc, syntax.DashHdoc:
		if r.Hdoc == nil {
			return silence
		}
		body := r.Hdoc.Lit()
		if delimiter := r.Word.Lit(); delimiter != "" && !strings.Contains(delimiter, `\`) {
			body = sh.single(r.Hdoc, s, expand.Document)
		}
		if r.Op == syntax.DashHdoc {
			var trimmed strings.Builder
			for line := range strings.Lines(body) {
				trimmed.WriteString(strings.TrimLeft(line, "\t"))
			}
			body = trimmed.String()
		}
		return sh.streamOf(body)
	}
	return stdin
}

func (sh *shell) target(r *syntax.Redirect, s *scope) string {
	if fields := sh.fields([]*syntax.Word{r.Word}, s); len(fields) > 0 {
		return fields[0]
	}
	return ""
}

// redirectOutput returns what is left on standard output after the redirect.
func (sh *shell) redirectOutput(r *syntax.Redirect, cmd *effects.Command, s *scope, out stream) stream {
	how := effects.Replace
	switch r.Op {
	case syntax.AppOut, syntax.AppAll, syntax.RdrInOut:
		how = effects.Append
	case syntax.RdrOut, syntax.RdrClob, syntax.RdrAll, syntax.DplOut:
	default:
		return out
	}
	target := sh.target(r, s)
	if r.Op == syntax.DplOut && strings.Trim(target, "0123456789-") == "" {
		target = "/dev/stderr"
	}
	if s.noClobber && r.Op == syntax.RdrOut && sh.isSurelyAFile(s, target) {
		return silence
	}
	if r.N != nil && r.N.Value != "1" {
		sh.save(cmd, s, target, how, stream{})
		return out
	}
	readsTarget := slices.ContainsFunc(out.reads, func(read *access) bool { return read.Path == s.abs(target) })
	if how == effects.Replace && readsTarget && cmd != nil && !cmd.PrintsItsWords() {
		out = stream{text: silence.text, from: out.from} // sort f > f empties f before reading it
	}
	sh.save(cmd, s, target, how, out)
	return silence
}

// save sends a stream to a file, or to a name that only looks like one.
func (a *analysis) save(cmd *effects.Command, s *scope, target string, how effects.How, content stream) {
	switch {
	case target == "", target == "/dev/null", s.style.Windows && strings.EqualFold(target, "nul"):
	case target == "/dev/stdout", target == "/dev/stderr", target == "/dev/tty", strings.HasPrefix(target, "/dev/fd/"):
		a.show(content)
	default:
		if strings.HasPrefix(target, "/dev/tcp/") || strings.HasPrefix(target, "/dev/udp/") {
			a.upload(content)
		}
		a.write(a.file(cmd, s, target), how, content)
	}
}

func (sh *shell) redirected(stmt *syntax.Stmt, from way) ending {
	if len(stmt.Redirs) == 0 {
		return sh.command(stmt.Cmd, from)
	}
	s, stdin := sh.resume(from), sh.stdin // a redirect is opened before any cd in the statement
	for _, redirect := range stmt.Redirs {
		stdin = sh.redirectInput(redirect, s, stdin)
	}
	first, opened := len(sh.Commands), way{sh.here(), s.subshell()}
	out, end := sh.capture(stdin, opened, func(sh *shell) ending {
		if stmt.Cmd == nil {
			return sh.bareRedirect(stmt, opened)
		}
		return sh.command(stmt.Cmd, opened)
	})
	sh.resume(opened)
	var cmd *effects.Command
	if len(sh.Commands) > first {
		cmd = sh.lastCommand()
	}
	earlier := len(sh.Files)
	for _, redirect := range stmt.Redirs {
		out = sh.redirectOutput(redirect, cmd, s, out)
	}
	opensAFile := len(sh.Files) > earlier || slices.ContainsFunc(stmt.Redirs, isInput)
	sh.print(out, from)
	if opensAFile && !end.failed.isOpen() { // that may fail
		return end.ok.attempt()
	}
	return end
}

// bareRedirect follows a redirect with no command, for which zsh runs cat.
func (sh *shell) bareRedirect(stmt *syntax.Stmt, from way) ending {
	s, program := sh.resume(from), ":"
	if s.isZsh && slices.ContainsFunc(stmt.Redirs, isInput) {
		program = "cat"
	}
	sh.print(sh.run([]string{program}, s, sh.stdin), from)
	return sh.ended(s)
}
