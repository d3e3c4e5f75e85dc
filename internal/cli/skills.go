package cli

import (
	"context"
	_ "embed"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"abrowse/browser"
	"abrowse/internal/boundary"
	"abrowse/internal/command"
	"abrowse/internal/paths"
)

//go:embed skills/core/SKILL.md
var coreSkill string

type (
	skillsGetInput struct {
		Names []string `arg:"" optional:"" name:"name" help:"core."`
		Full  bool     `help:"Add the reference of every command."`
		Ref   []string `placeholder:"NAME" help:"Show only a reference: commands."`
		All   bool     `help:"Every skill."`
	}
	skillsPathInput struct {
		Name string `arg:"" optional:"" default:"core" help:"core."`
	}
	skillData struct {
		Name        string `json:"name"`
		Description string `json:"description,omitzero"`
		Content     string `json:"content,omitzero"`
		Path        string `json:"path,omitzero"`
	}
)

func init() {
	program(command.Spec{Name: "skills list", Aliases: []string{"skills"}, Group: groupPrograms, Summary: "List the guides for coding agents.", Example: "skills list"},
		func(_ context.Context, run *invocation, _ command.None) int {
			_, description, _ := strings.Cut(coreSkill, "description: ")
			description, _, _ = strings.Cut(description, "\n")
			return run.answerWhole("core  "+description, []skillData{{Name: "core", Description: description}})
		})
	program(command.Spec{Name: "skills get", Group: groupPrograms, Summary: "Print the guide for coding agents.", Example: "skills get core"}, getSkill)
	program(command.Spec{Name: "skills path", Group: groupPrograms, Summary: "Write the guide to a folder, and show which.", Example: "skills path core"}, placeSkill)
}

// answerWhole is answer without the cap, which is for what pages say.
func (run *invocation) answerWhole(said string, data any) int {
	run.MaxOutput = new(0)
	return run.answer(boundary.Draft{Said: said, Data: data})
}

func checkSkills(names ...string) error {
	for _, name := range names {
		if !strings.EqualFold(name, "core") {
			return browser.Errorf(browser.CodeUnsupported, "abrowse has no skill %.60q. Its one skill is core.", name)
		}
	}
	return nil
}

func getSkill(_ context.Context, run *invocation, in skillsGetInput) int {
	if len(in.Names) == 0 && !in.All {
		return run.fail(misuse("missing_arguments", "Name the skill: abrowse skills get core."))
	}
	if err := checkSkills(in.Names...); err != nil {
		return run.fail(err)
	}
	content := coreSkill
	switch at := slices.IndexFunc(in.Ref, func(ref string) bool { return strings.TrimSuffix(filepath.Base(ref), ".md") != "commands" }); {
	case at >= 0:
		return run.fail(browser.Errorf(browser.CodeUnsupported, "abrowse has no reference %.60q. Its one reference is commands.", in.Ref[at]))
	case len(in.Ref) > 0:
		content = commandReference()
	case in.Full:
		content += "\n" + commandReference()
	}
	return run.answerWhole(strings.TrimSpace(content), []skillData{{Name: "core", Content: content}})
}

func commandReference() string {
	pages := []string{help(nil, "")}
	for _, each := range slices.Concat(groupedVerbs()...) {
		page, _, _ := strings.Cut(help(each, ""), "\n\nRelated:")
		pages = append(pages, page)
	}
	return "# Commands\n\n```text\n" + strings.Join(pages, "\n\n") + "\n```\n"
}

func placeSkill(_ context.Context, run *invocation, in skillsPathInput) int {
	folder := filepath.Join(xdg.DataHome, "abrowse", "skills", "core")
	err := checkSkills(in.Name)
	if err == nil {
		err = paths.Ensure(folder)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "SKILL.md"), []byte(coreSkill), 0o600)
	}
	if err != nil {
		return run.fail(err)
	}
	return run.answerWhole(folder, skillData{Name: "core", Path: folder})
}
