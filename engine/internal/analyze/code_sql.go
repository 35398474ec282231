package analyze

import (
	"slices"
	"strings"

	"guardctl/engine/internal/lang/code"
	"guardctl/internal/unknown"
)

// connect notes the database that the code opens.
func (c *interpreter) connect(call code.Call) {
	names := call.Words()
	for _, key := range []string{"connectionString", "host", "database", "dbname"} {
		names = append(names, call.Named[key])
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == "" || unknown.Leads(name) }) {
		if call.Does == "connectFile" && name != ":memory:" {
			name = "file:" + strings.TrimPrefix(name, "file:")
		}
		c.databases = append(c.databases[:min(len(c.databases), maxDatabases)], name)
	}
}

const maxDatabases = 8

// noteVariable notes a variable that the code reads, if it is one that chooses a database.
func (c *interpreter) noteVariable(name, value string) {
	if c.IsDatabaseAddress == nil || !c.IsDatabaseAddress(name) || len(c.databaseVariables) > maxDatabases {
		return
	}
	if unknown.In(value) {
		value = "$" + name
	}
	c.databaseVariables = append(c.databaseVariables, value)
}

// sendSQL records literal SQL as a command called sql. It comes after the tables that the code has created, so that
// those can be told from older ones.
func (c *interpreter) sendSQL(text string) {
	databases := c.databases
	if len(databases) == 0 {
		databases = c.databaseVariables
	}
	if unknown.In(text) || len(databases) == 0 {
		return
	}
	cmd := c.record([]string{"sql"}, c.process, stream{})
	cmd.Databases, cmd.Scripts = slices.Clip(databases), append(slices.Clip(c.creations), textStream(text).text)
	if len(c.creations) < 50 && strings.HasPrefix(strings.ToUpper(strings.TrimSpace(text)), "CREATE") {
		c.creations = cmd.Scripts
	}
	c.as(cmd).editDatabaseFiles(cmd)
}
