package analyze

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"

	"guardctl/engine/internal/effects"
	"guardctl/internal/paths"
	"guardctl/internal/patterns"
	"guardctl/internal/unknown"
)

// test follows test, [ and Test-Path.
func (r *run) test() {
	words := r.cmd.Args
	r.scope.assumeSet(strings.Join(words, " "))
	switch {
	case r.scope.dialect != "" && len(r.cmd.Flags) == 1 && len(r.cmd.Operands) == 0:
		words = []string{"-e", r.cmd.Value("-Path")}
	case r.cmd.Typed == "[" && len(words) > 0:
		words = words[:len(words)-1]
	}
	r.decide(r.scope, words)
}

// decide sets the status that test gives for these words.
func (a *analysis) decide(s *scope, words []string) {
	joint := slices.Index(words, "-o")
	if joint < 0 {
		joint = slices.Index(words, "-a")
	}
	switch count := len(words); {
	case count > 4 && count < MaxNesting && joint > 0 && !slices.Contains(words, "("):
		a.decide(s, words[:joint])
		a.onlyIf(words[joint] == "-a", func() { a.decide(s, words[joint+1:]) })
	case count == 3 && slices.Contains([]string{"=", "==", "-eq"}, words[1]):
		a.compare(words[0], words[1], words[2])
	case count == 3 && (words[1] == "!=" || words[1] == "-ne"):
		a.compare(words[0], map[string]string{"!=": "=", "-ne": "-eq"}[words[1]], words[2])
		a.negate()
	case count > 1 && count <= 4 && words[0] == "!":
		a.decide(s, words[1:])
		a.negate()
	case count == 3:
		a.compare(words[0], words[1], words[2])
	case count == 2 && words[0] == "-z":
		a.compare(words[1], "=", "")
	case count < 2, count == 2 && words[0] == "-n":
		a.compare(cmp.Or(words[max(0, count-1):]...), "=", "")
		a.negate()
	case count == 2:
		a.testFile(s, words[0], words[1])
	default:
		a.leaveOpen()
	}
}

func (a *analysis) compare(left, operator, right string) {
	isEquality, isKnown := operator == "=" || operator == "==", !unknown.In(left) && !unknown.In(right)
	isZero := (isEquality || operator == "-eq") && right == "0"
	switch printer, isCount := firstPrinter(a.taints[left].from); {
	case isKnown && isEquality:
		a.answer(left == right)
	case isKnown:
		a.compareNumbers(left, operator, right)
	case isZero && left == unknown.Opaque("$?"):
		a.ok, a.failed = a.here().Ask(a.statusOf, effects.Succeeded, effects.Failed)
	case isCount && isZero, printer != nil && !isCount && isEquality && right == "":
		a.ok, a.failed = a.here().Ask(printer, effects.Silent, effects.Printed)
	case isCount && operator == "-gt" && right == "0":
		a.ok, a.failed = a.here().Ask(printer, effects.Printed, effects.Silent)
	default:
		a.leaveOpen()
	}
}

func (a *analysis) compareNumbers(left, operator, right string) {
	x, leftErr := strconv.Atoi(left)
	y, rightErr := strconv.Atoi(right)
	answers := map[string]bool{"-eq": x == y, "-lt": x < y, "-le": x <= y, "-gt": x > y, "-ge": x >= y}
	holds, isOperator := answers[operator]
	if isOperator && leftErr == nil && rightErr == nil {
		a.answer(holds)
	} else {
		a.leaveOpen()
	}
}

// testFile decides `[ -f .env ]`, so that `[ -f .env ] || cp .env.example .env` overwrites nothing.
// A file that is missing is only expected to be so, and only until a program runs that may make it.
func (a *analysis) testFile(s *scope, operator, word string) {
	path := s.abs(word)
	mode, isLink := a.Disk.Mode(path), a.Disk.Real(path) != a.Disk.RealParent(path)
	info, _ := a.Disk.Stat(a.Disk.Real(path))
	holds, isOperator := map[string]bool{
		"-e": true, "-r": true, "-d": mode.IsDir(), "-f": mode.IsRegular(), "-L": isLink, "-h": isLink,
		"-s": info.Size > 0, "-w": mode&0o200 != 0,
	}[operator]
	mayBeStale := (operator == "-s" || operator == "-w") && a.mayHaveWritten()
	switch {
	case !isOperator || mayBeStale || word == "" || !s.canSee(path) || a.isRemoved(path):
		a.leaveOpen()
	case a.Disk.Exists(path):
		a.answer(holds)
	case a.mayHaveWritten():
		a.leaveOpen()
	default:
		a.failed, a.ok = a.here().Attempt(nil)
	}
}

// isSurelyAFile reports whether a word names a regular file that is there now, and still will be.
func (a *analysis) isSurelyAFile(s *scope, word string) bool {
	path := s.abs(word)
	return s.where == effects.Local && a.Disk.Exists(path) && a.Disk.Mode(path).IsRegular() && !a.isRemoved(path)
}

// isSurelyMissing reports whether there is nothing by a name, and nothing so far can have made it.
func (a *analysis) isSurelyMissing(s *scope, word string) bool {
	path := s.abs(word)
	return s.canSee(path) && !a.mayHaveWritten() && !a.Disk.Exists(path)
}

// canSee reports whether this machine's disk can say what is at a path.
func (s *scope) canSee(path string) bool { return s.where == effects.Local && !unknown.In(path) }

// mayHaveWritten reports whether the call may have changed any file by now.
func (a *analysis) mayHaveWritten() bool { return a.mayHaveMadeFiles || len(a.written) > 0 }

// isRemoved reports whether the call may have removed what is at a path by now.
func (a *analysis) isRemoved(path string) bool {
	for path = a.Disk.RealParent(path); path != paths.Dir(path); path = paths.Dir(path) {
		if last := a.written[path]; last != nil && last.Action == effects.Deletes {
			return true
		}
	}
	return a.removedUnknown
}

// match sets the status of comparing a value with a shell pattern.
func (a *analysis) match(value, glob string) {
	switch {
	case glob == "*":
		a.answer(true)
	case !strings.ContainsAny(glob, `*?[(\`):
		a.compare(value, "=", glob)
	default:
		source, err := pattern.Regexp(glob, pattern.EntireString)
		a.matchRegexp(value, source, err == nil && !strings.Contains(glob, "("))
	}
}

func (a *analysis) matchRegexp(value, source string, isFaithful bool) {
	if re, err := patterns.Regexp(source); err == nil && isFaithful && !unknown.In(value+source) {
		a.answer(re.MatchString(value))
	} else {
		a.leaveOpen()
	}
}

// hasOwnQuoting reports whether a part of a regular expression means less to the shell than it would to Go.
func hasOwnQuoting(part syntax.WordPart) bool {
	switch part := part.(type) {
	case *syntax.Lit:
		return strings.Contains(part.Value, `\`)
	case *syntax.ParamExp:
		return false
	}
	return true
}

// operand expands a word that is tested. From then on its variables count as set.
func (sh *shell) operand(word *syntax.Word, s *scope) string {
	isGuess, value := s.isGuessed(word), sh.literal(word, s)
	s.assumeSet(value)
	if isGuess && !unknown.In(value) {
		return unknown.Opaque(sh.source(word))
	}
	return value
}

func (sh *shell) pattern(word *syntax.Word, s *scope) string {
	if value, ok := plain(word); ok {
		return pattern.QuoteMeta(value, 0)
	}
	if s.isGuessed(word) {
		return sh.operand(word, s)
	}
	return sh.single(word, s, expand.Pattern)
}

// testExpr sets the status of what stands between [[ and ]].
func (sh *shell) testExpr(node syntax.TestExpr, s *scope) {
	defer sh.nest()()
	switch node := node.(type) {
	case *syntax.Word:
		sh.decide(s, []string{sh.operand(node, s)})
	case *syntax.ParenTest:
		sh.testExpr(node.X, s)
	case *syntax.UnaryTest:
		if word, ok := node.X.(*syntax.Word); ok && node.Op != syntax.TsNot {
			sh.decide(s, []string{node.Op.String(), sh.operand(word, s)})
			return
		}
		sh.testExpr(node.X, s)
		sh.negate()
	case *syntax.BinaryTest:
		sh.binaryTest(node, s)
	}
}

func (sh *shell) binaryTest(node *syntax.BinaryTest, s *scope) {
	left, _ := node.X.(*syntax.Word)
	right, _ := node.Y.(*syntax.Word)
	switch node.Op {
	case syntax.AndTest, syntax.OrTest:
		sh.testExpr(node.X, s)
		sh.onlyIf(node.Op == syntax.AndTest, func() { sh.testExpr(node.Y, s) })
	case syntax.TsMatch, syntax.TsMatchShort, syntax.TsNoMatch:
		sh.match(sh.operand(left, s), sh.pattern(right, s))
		if node.Op == syntax.TsNoMatch {
			sh.negate()
		}
	case syntax.TsReMatch:
		value, source := sh.operand(left, s), sh.operand(right, s)
		sh.matchRegexp(value, source, !slices.ContainsFunc(right.Parts, hasOwnQuoting))
	default:
		sh.decide(s, []string{sh.operand(left, s), node.Op.String(), sh.operand(right, s)})
	}
}

// testArithmetic sets the status of (( )) and let.
func (sh *shell) testArithmetic(s *scope, exprs ...syntax.ArithmExpr) {
	for _, expr := range exprs {
		isGuess := expr == nil || s.isGuessed(&syntax.ArithmCmd{X: expr, Right: expr.End()})
		if value := sh.arithmetic(expr, s); isGuess {
			sh.leaveOpen()
		} else {
			sh.decide(s, []string{value, "-ne", "0"})
		}
	}
}
