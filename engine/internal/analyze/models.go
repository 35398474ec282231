package analyze

// builtin is the table of program models: the commands that change the shell itself or have a grammar of their own.
// It reports false for any other model.
func (r *run) builtin(model string) (stream, bool) {
	cmd, s := r.cmd, r.scope
	switch model {
	case "cd", "pushd":
		r.cd(model == "pushd")
	case "popd":
		s.popDir()
	case "silent":
	case "true", "false":
		r.answer(model == "true")
	case "jump":
		r.jump()
	case "test":
		r.test()
	case "set":
		return r.set(), true
	case "options":
		r.switchOptions()
	case "shift":
		r.shift()
	case "unset":
		for _, name := range cmd.Operands {
			s.unset(name)
		}
	case "read":
		r.readLine()
	case "getopts":
		r.getopts()
	case "trap":
		r.trap()
	case "printenv":
		return r.environment(s, cmd.Operands), true
	case "source":
		return r.sourceFile(), true
	case "eval":
		return r.eval(), true
	case "shell":
		return r.shellProgram(), true
	case "echo":
		r.answer(true)
		return r.echo(), true
	case "printf":
		r.answer(true)
		return r.printf(), true
	case "find":
		return r.find(), true
	case "xargs":
		return r.xargs(), true
	case "ls":
		return r.ls(), true
	case "dirname", "basename", "realpath":
		return r.pathOf(model), true
	case "listing":
		return r.listing(), true
	default:
		return stream{}, false
	}
	return silence, true
}
