package powershell

import "strings"

// list reads a word, or several joined by commas.
func (p *parser) list() Word {
	word := p.word()
	for p.skip(false); p.take(","); p.skip(false) {
		p.skip(true)
		word.Parts = append(append(word.Parts, Part{Comma: true}), p.word().Parts...)
	}
	return word
}

// word reads one argument. One that starts with a quote ends with that string, and a backslash
// escapes nothing: that is why "rd \"x\"" hands cmd a lone backslash.
func (p *parser) word() Word {
	switch {
	case p.take("{"):
		return Word{Block: p.script('}')}
	case p.take("@{"):
		p.script('}')
		return Word{Parts: []Part{{Script: Script{}, Members: []Member{{Name: "{}"}}}}}
	case p.take("@("), p.take("("):
		script := p.script(')')
		return Word{Parts: []Part{{Script: script, Members: p.members()}}}
	case p.take("@'"):
		return literal(p.hereString("'"))
	case p.take(`@"`):
		body := &parser{rest: p.hereString(`"`), depth: p.depth, functions: p.functions}
		parts := body.expandable(0)
		if body.err != nil {
			p.fail(body.err)
		}
		return Word{Parts: parts}
	case p.atSplat():
		p.take("@")
		return Word{Parts: []Part{{Variable: p.takeWhile(isName)}}}
	case p.at(`'"`):
		return Word{Parts: p.quoted()}
	}
	var word Word
	for p.rest != "" && !p.at(" \t\n;|&(){},") && !strings.HasPrefix(p.rest, "`\n") {
		switch {
		case p.at(`'"`):
			word.Parts = append(word.Parts, p.quoted()...)
		case p.at("$"):
			part := p.dollar()
			if len(word.Parts) == 0 && part.Text == "" {
				part.Members = p.members()
			}
			word.Parts = append(word.Parts, part)
		case p.take("`"):
			word.Parts = append(word.Parts, p.escape())
		default:
			word.Parts = append(word.Parts, Part{Text: p.takeUntil(" \t\n;|&(){},'\"$`")})
		}
	}
	return word
}

// atSplat tells @options from a name such as @scope/package.
func (p *parser) atSplat() bool {
	const longest = 64
	startsName := p.at("@") && len(p.rest) > 1 && isName(p.rest[1])
	return startsName && !strings.ContainsAny(strings.Fields(p.rest[:min(len(p.rest), longest)])[0], "/.")
}

// members takes what follows a value: .Name, .Method(…) and [index].
func (p *parser) members() (members []Member) {
	for {
		switch {
		case p.at(".") && len(p.rest) > 1 && isName(p.rest[1]):
			p.take(".")
			members = append(members, Member{Name: p.takeWhile(isName), Arguments: p.arguments()})
		case p.take("["):
			_, p.rest, _ = strings.Cut(p.rest, "]")
			members = append(members, Member{Name: "[]"})
		default:
			return members
		}
	}
}

// arguments reads a method's (a, b), if there is one.
func (p *parser) arguments() []Word {
	if !p.take("(") {
		return nil
	}
	script := p.script(')')
	if len(script) == 0 {
		return nil
	}
	if len(script) > 1 || len(script[0].Commands[0].Words) != 1 || script[0].Commands[0].Kind != Expression {
		return []Word{{Parts: []Part{{Script: script}}}}
	}
	words := []Word{{}}
	for _, part := range script[0].Commands[0].Words[0].Parts {
		if last := &words[len(words)-1]; part.Comma {
			words = append(words, Word{})
		} else {
			last.Parts = append(last.Parts, part)
		}
	}
	return words
}

func (p *parser) hereString(quote string) string {
	body, rest, closed := strings.Cut(p.rest, "\n"+quote+"@")
	p.rest = rest
	if !closed {
		p.fail(errUnclosed)
	}
	_, body, _ = strings.Cut(body, "\n")
	return body
}

func (p *parser) quoted() []Part {
	if p.take(`"`) {
		return p.expandable('"')
	}
	var text strings.Builder
	for p.take("'") {
		piece, rest, closed := strings.Cut(p.rest, "'")
		p.rest = rest
		if !closed {
			p.fail(errUnclosed)
		}
		text.WriteString(piece)
		if p.at("'") {
			text.WriteByte('\'')
		}
	}
	return []Part{{Text: text.String()}}
}

// expandable reads text with variables in it, up to the closing quote, or to the end when that is 0.
func (p *parser) expandable(closing byte) []Part {
	parts := []Part{{}}
	for p.rest != "" {
		switch {
		case closing != 0 && p.take(`""`):
			parts = append(parts, Part{Text: `"`})
		case closing != 0 && p.take(`"`):
			return parts
		case p.take("`"):
			parts = append(parts, p.escape())
		case p.at("$"):
			parts = append(parts, p.dollar())
		default:
			isText := func(c byte) bool { return !isIn("$`", c) && (closing == 0 || c != closing) }
			parts = append(parts, Part{Text: p.takeWhile(isText)})
		}
	}
	if closing != 0 {
		p.fail(errUnclosed)
	}
	return parts
}

func (p *parser) escape() Part {
	if p.rest == "" {
		return Part{}
	}
	text := p.rest[:1]
	p.rest = p.rest[1:]
	if i := strings.Index("ntr", text); i >= 0 {
		text = "\n\t\r"[i : i+1]
	}
	return Part{Text: text}
}

func (p *parser) dollar() Part {
	p.take("$")
	if p.take("(") {
		return Part{Script: p.script(')')}
	}
	name := p.takeWhile(isName)
	switch {
	case name == "" && p.take("?"):
		name = "?"
	case name == "" && p.take("{"):
		name, p.rest, _ = strings.Cut(p.rest, "}")
	case name != "" && p.at(":") && len(p.rest) > 1 && isName(p.rest[1]):
		p.take(":")
		name += ":" + p.takeWhile(isName)
	}
	if name == "" {
		return Part{Text: "$"}
	}
	return Part{Variable: name}
}
