package analyze

import (
	"fmt"
	"strings"

	"guardctl/engine/internal/effects"
	"guardctl/engine/internal/programs"
	"guardctl/internal/unknown"
)

// follow applies the program's model and its rules.
func (r *run) follow() stream {
	program := r.cmd.Program
	if sought := r.cmd.Meaning("finds"); len(sought) == 1 {
		r.testFile(r.scope, "-e", sought[0])
	}
	if out, ok := r.builtin(program.Model); ok {
		return out
	}
	var outputs []stream
	for i := range program.Does {
		rule := &program.Does[i]
		isMuted := rule.Prints != "" && r.cmd.Any(program.Quiet)
		switch {
		case !rule.Applies(&r.cmd.Parsed):
		case isMuted:
			if r.cmd.Meant("namesFiles") {
				r.otherOutput.among = textStream(strings.Join(r.pathWords(rule, rule.Prints), "\n")).text
			}
		case !rule.Otherwise || len(outputs) == 0:
			if out, prints := r.apply(rule); prints {
				outputs = append(outputs, out)
			}
		}
	}
	r.editDatabaseFiles(r.cmd)
	r.testInput()
	if len(outputs) == 0 && program.Model == "listed" && r.Listing != nil {
		return stream{text: effects.Lazy(func() (string, bool) { return r.Listing(r.cmd) })}
	}
	if len(outputs) == 0 {
		return r.otherOutput
	}
	return join(outputs...)
}

// words gives the words that a rule selects.
func (r *run) words(rule *programs.Rule, selection string) []string {
	var picked []string
	for _, word := range splitLists(r.cmd.Select(selection)) {
		if word, ok := rule.Pick(word); ok {
			picked = append(picked, word)
		}
	}
	return picked
}

// texts is words for a selection that holds text, which may come from standard input.
func (r *run) texts(rule *programs.Rule, selection string) []stream {
	var texts []stream
	words := r.words(rule, selection)
	for _, word := range words {
		if word == programs.Stdin || word == "-" && len(words) == 1 {
			texts = append(texts, r.stdin)
		} else {
			texts = append(texts, r.streamOf(word))
		}
	}
	return texts
}

// apply follows one rule. It reports whether the rule decides the command's output.
func (r *run) apply(rule *programs.Rule) (stream, bool) {
	earlier := len(r.Files)
	r.changeFiles(rule)
	if r.cmd.Any(rule.Perhaps) {
		for _, file := range r.Files[earlier:] {
			file.Runs = max(file.Runs, effects.Perhaps)
		}
	}
	cmd := r.cmd
	switch {
	case rule.Prints != "":
		return r.filtered(r.contents(rule, rule.Prints)), true
	case rule.Uploads != "" && rule.Dialect == "text":
		r.upload(r.sourcesOf(cmd.Select(rule.Uploads)...))
	case rule.Uploads != "":
		r.upload(r.contents(rule, rule.Uploads))
		for _, word := range cmd.Select(rule.Uploads) { // curl -d "$(cat .env)"
			whole := r.taints[word]
			if len(whole.reads) == 1 && whole.reads[0].How == effects.Print && !whole.reads[0].selected {
				r.upload(whole)
			}
		}
	case rule.Says != "":
		return r.fixedOutput(rule.Says), true
	case rule.Env != "":
		r.env = append(r.env, r.words(rule, rule.Env)...)
	case rule.Loads != "":
		r.loaded = append(r.loaded, r.contents(rule, rule.Loads))
	case rule.Runs != "":
		return r.runWords(rule)
	case rule.Shell != "":
		return r.runScript(rule)
	case rule.Tasks != "":
		return r.runTasks(rule)
	case rule.Code != "":
		code := join(r.texts(rule, rule.Code)...)
		if rule.Dialect == "printed" {
			return r.inline("print("+code.text.OrEmpty()+")", r.childFor(rule)), true
		}
		return r.inline(code.text.OrEmpty(), r.childFor(rule)), true
	case rule.SQL != "":
		for _, script := range r.texts(rule, rule.SQL) {
			cmd.Scripts, cmd.IsMySQL = append(cmd.Scripts, script.text), rule.Dialect == "mysql"
		}
	case rule.SQLFile != "":
		cmd.Scripts = append(cmd.Scripts, r.contents(rule, rule.SQLFile).text)
	case rule.Database != "":
		for _, name := range r.words(rule, rule.Database) {
			if rule.Dialect == "file" && !strings.HasPrefix(name, "file:") {
				name = "file:" + name
			}
			cmd.Databases = append(cmd.Databases, name)
		}
	}
	return stream{}, false
}

// fixedOutput fills in what a rule says that the program prints.
func (r *run) fixedOutput(template string) stream {
	root := r.Disk.RepoRoot(r.scope.dir)
	if root == "" || r.scope.where != effects.Local {
		root = unknown.Opaque("$ROOT")
	}
	filler := strings.NewReplacer("$PWD", r.scope.dir, "$ROOT", root, "$HOME", r.scope.expandHome("~"),
		"$UNIQUE", fmt.Sprintf("%010d", r.cmd.Index))
	filled, cmd := filler.Replace(template)+"\n", r.cmd
	switch {
	case !strings.Contains(template, "$BRANCH"):
		return r.streamOf(filled)
	case r.BranchOf == nil:
		return stream{}
	}
	return stream{text: effects.Lazy(func() (string, bool) { // it takes a question to git
		branch := r.BranchOf(cmd, r.Commands[:cmd.Index])
		if branch == "" || unknown.In(branch) {
			return "", false
		}
		return strings.ReplaceAll(filled, "$BRANCH", branch), true
	})}
}
