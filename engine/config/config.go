// Package config reads the layers of configuration, and works out what they make of each guard.
package config

import (
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"guardctl/engine/guard"
	"guardctl/engine/internal/lists"
	"guardctl/engine/internal/source"
	"guardctl/internal/disk"
	"guardctl/internal/display"
	"guardctl/internal/paths"
	"guardctl/internal/textfile"
	"guardctl/internal/yamlfile"
)

// The layers, highest first.
const (
	System  = "system"
	User    = "user"
	Project = "project"
	Local   = "local" // one person's, for one project
)

// ProjectFolder is the name of the folder that holds a project's policy.
const ProjectFolder = ".guardctl"

// LocalFile is the local layer's file in that folder.
const LocalFile = "config.local.yaml"

const fileName, shortFileName = "config.yaml", "config.yml"

var (
	configFields  = []string{"guards", "lists", "definitions", "packs", "onFailure", "checks", "keep", "requires"}
	settingFields = []string{"mode", "except", "locked"}
)

// Source says where a layer comes from.
type Source struct {
	Name, Path, Home string
	// Folders hold its guards, descriptions, lists and definitions. A Layer has those of its packs too.
	Folders []source.Folder
	// Above is what the higher layers and the built-in packs define.
	Above *lists.Lists
	// Under is the project's layer, for the local one.
	Under *Layer
}

// IsProjects reports whether the layer may have come with a clone.
func (s Source) IsProjects() bool { return s.Name == Project || s.Name == Local }

// Layer is one config file, and what it brings in. An entry with a problem is left out, and the rest stands.
type Layer struct {
	Source
	Text string
	// Damaged is set when the file could not be read as YAML, so that only parts of it were made out.
	Damaged bool
	// Trusted is set when all of it applies with no review, as a person's own config does.
	Trusted bool

	Settings    []Setting
	Packs       []Pack
	FailsClosed bool
	Checks      []Check
	Problems    []yamlfile.Problem
	// Warnings are what a person should hear of though nothing is left out.
	Warnings []yamlfile.Problem
	vocabulary

	// floors are the modes that were made out in a file with a mistake. They may be misread, so they only tighten.
	floors   []Setting
	limits   []limit
	approved func() []Approval
}

// Setting is one entry under guards.
type Setting struct {
	yamlfile.Position
	Pattern string
	Mode    guard.Mode // "" leaves it as it is
	Except  string
	Locked  bool
}

// Pack is one entry under packs.
type Pack struct {
	Dir     string
	Missing *yamlfile.Problem // nil when it is there
}

// Path gives the config file of a folder, whether or not it is there.
func Path(dir string) string { return filepath.Join(dir, fileName) }

// Read loads the config. It need not be there.
func (s Source) Read() *Layer {
	text, err := textfile.Read(s.Path, yamlfile.MaxSize)
	if short := strings.TrimSuffix(s.Path, ".yaml") + ".yml"; disk.IsAbsent(err) && s.Name != Local {
		if text, err = textfile.Read(short, yamlfile.MaxSize); !disk.IsAbsent(err) {
			s.Path = short
		}
	}
	layer := s.Parse(text)
	if err != nil && !disk.IsAbsent(err) {
		layer.Damaged = true
		layer.Problems = append(layer.Problems, yamlfile.Problem{Path: s.Path, Message: err.Error()})
	}
	return layer
}

// Parse reads a config's text. With no Path, its packs are not looked for.
func (s Source) Parse(text string) *Layer {
	l := &Layer{Source: s, Text: text, Trusted: !s.IsProjects()}
	f := &yamlfile.File{}
	if text != "" {
		f = yamlfile.Parse(s.Path, text)
	}
	if f.Root == nil && len(f.Problems) > 0 {
		l.Damaged = true
		f.Salvage()
	}
	fields := f.Fields(f.Root, "a config", configFields)
	l.FailsClosed = f.OneOf(fields["onFailure"], "onFailure", "pass", "deny") == "deny"
	for _, pair := range f.Pairs(fields["guards"], "guards") {
		l.readSetting(f, pair)
	}
	for _, item := range yamlfile.Items(fields["packs"]) {
		l.readPack(f, item)
	}
	for _, pair := range f.Pairs(fields["checks"], "checks") {
		l.readCheck(f, pair)
	}
	l.readLimits(f, fields["keep"])
	l.readRequires(f, fields["requires"])
	l.readVocabulary(f, fields["lists"], fields["definitions"])
	if len(f.Problems) > 0 {
		l.makeOut(yamlfile.PlainLineEnds(text))
	}
	l.Problems = slices.Concat(f.Problems, l.Problems)
	return l
}

func (l *Layer) readSetting(f *yamlfile.File, pair yamlfile.Pair) {
	s := Setting{Position: yamlfile.At(pair.Key), Pattern: pair.Key.Value}
	if !paths.ValidGlob(s.Pattern) || display.Printable(s.Pattern) != s.Pattern {
		f.Report(s.Position, "%q is not a guard's id or a glob", s.Pattern)
		return
	}
	isSound := f.IsSound(func() {
		mode := pair.Value
		if mode.Kind == yaml.MappingNode {
			fields := f.Fields(mode, s.Pattern, settingFields)
			mode = fields["mode"]
			s.Except, s.Locked = f.Text(fields["except"], "except"), f.Bool(fields["locked"], "locked")
		}
		s.Mode = guard.Mode(f.OneOf(mode, "a guard's mode", guard.Modes...))
	})
	if isSound {
		l.Settings = append(l.Settings, s)
	}
}

func (l *Layer) readPack(f *yamlfile.File, item *yaml.Node) {
	dir := f.Text(item, "each item of packs")
	switch rest, inHome := strings.CutPrefix(dir, "~/"); {
	case dir == "" || l.Path == "":
		return
	case inHome:
		dir = filepath.Join(l.Home, rest)
	case !filepath.IsAbs(dir):
		dir = filepath.Join(filepath.Dir(l.Path), dir)
	}
	pack := Pack{Dir: filepath.Clean(dir)}
	folder := source.Pack(pack.Dir)
	if len(folder.Files()) == 0 {
		message := "the pack folder " + pack.Dir + " is not there, or has no file in it"
		pack.Missing = &yamlfile.Problem{Path: l.Path, Position: yamlfile.At(item), Message: message}
		l.Problems = append(l.Problems, *pack.Missing)
	}
	l.Packs, l.Folders = append(l.Packs, pack), append(slices.Clip(l.Folders), folder)
}
