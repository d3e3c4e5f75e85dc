package suite

import (
	"os"
	"strings"
	"testing"

	"abrowse/evals/rig"
	"abrowse/evals/site"
	"abrowse/internal/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// shortcuts do in one step what the suite's scripts do in several, since those must suit both tools.
func shortcuts() []Task {
	saves := func(path, goal string, steps ...step) Task {
		return Task{Name: "shortcut" + path, path: "/ui" + path, proof: saved, goal: goal, moves: []move{do(append(steps, click(button("Save")))...)}}
	}
	return []Task{
		saves("/mui-form", `state.plan == "Pro" && state.country == "Austria" && state.storage == 70 && state.billing == "yearly"`,
			choose(combobox("Plan"), "pro"), choose(combobox("Country"), "austria"), fill(the("slider", "Storage"), "70"), check(the("radio", "Yearly"))),
		saves("/radix", `state.country == "Sweden" && state.speed == "Express"`,
			choose(combobox("Country"), "sweden"), choose(the("radiogroup", "Speed"), "express")),
		saves("/react-select", `state.origin == "Sweden" && state.destinations == "Peru,Japan" && state.warehouse == "Kenya"`,
			choose(combobox("Origin"), "sweden"), choose(combobox("Destinations"), "peru"), choose(combobox("Destinations"), "japan"), choose(combobox("Warehouse"), "kenya")),
		saves("/shoelace", `state.priority == "urgent"`, choose(combobox("Priority"), "urgent")),
	}
}

func TestEveryTaskSucceedsThroughTheTools(t *testing.T) {
	root, err := rig.Root()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(root + "/evals/ui/dist"); err != nil {
		t.Skip("the UI pages are not built: run `make evals-pages`")
	}
	server := site.Serve(root)
	t.Cleanup(server.Close)
	binary := browsertest.NewSandbox(t).Binary

	// Much of a task's time is spent waiting for animations, so two run side by side.
	idle := make(chan *rig.CLI, 2)
	for range cap(idle) {
		cli, err := rig.Install(rig.Abrowse, binary)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			if err := cli.Remove(); err != nil {
				t.Error(err)
			}
		})
		idle <- cli
	}
	for _, task := range append(Tasks(), shortcuts()...) {
		t.Run(task.Name, func(t *testing.T) {
			t.Parallel()
			cli := <-idle
			defer func() { idle <- cli }()
			var transcript strings.Builder
			if result := task.Run(t.Context(), cli, server.URL, &transcript); result.Outcome != Success {
				t.Errorf("%s: %v\n%s", result.Outcome, result.Cause, transcript.String())
			}
		})
	}
}
