package standin

import (
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/dop251/goja"
)

// A run is one osascript process.
type run struct {
	desktop    *Desktop
	vm         *goja.Runtime
	specifiers map[*goja.Object]*specifier
	denied     bool // A process stays denied.
}

type members = map[string]any

// Osascript does what `osascript -l JavaScript -e SOURCE` does.
func (d *Desktop) Osascript(args []string, stdin io.Reader, stdout io.Writer) error {
	if len(args) != 4 || !slices.Equal(args[:3], []string{"-l", "JavaScript", "-e"}) {
		return errors.New("usage: osascript -l JavaScript -e SOURCE")
	}
	r := &run{desktop: d, vm: goja.New(), specifiers: map[*goja.Object]*specifier{}}
	bridge := r.vm.ToValue(r.toObjC).ToObject(r.vm)
	for name, class := range r.classes(stdin, stdout) {
		if err := bridge.Set(name, class); err != nil {
			return err
		}
	}
	for name, global := range (members{"$": bridge, "ObjC": members{"import": func(string) {}}, "Application": r.application}) {
		if err := r.vm.Set(name, global); err != nil {
			return err
		}
	}
	_, err := r.vm.RunString(args[3] + "\nrun([]);")
	return err
}

func (r *run) application(name string) (goja.Value, error) {
	app, err := r.findApp(name)
	if err != nil {
		return nil, err
	}
	return r.wrap(&specifier{app: app, resolve: func() (any, error) { return app.model(app), nil }}), nil
}

func (r *run) findApp(name string) (*App, error) {
	r.desktop.mu.Lock()
	defer r.desktop.mu.Unlock()
	return r.desktop.app(name)
}

// toObjC is $(value). Only a string gains a method.
func (r *run) toObjC(value any) any {
	if content, ok := value.(string); ok {
		return members{"dataUsingEncoding": func(int) members { return members{"bytes": content} }}
	}
	return value
}

// classes is the part of the ObjC bridge that the worker uses. Its numbers arrive as strings.
func (r *run) classes(stdin io.Reader, stdout io.Writer) members {
	input := r.vm.NewObject()
	chunk := make([]byte, 4093) // A line seldom ends with a chunk.
	_ = input.DefineAccessorProperty("availableData", r.vm.ToValue(func() members {
		clear(r.specifiers) // The worker keeps none between requests.
		n, _ := stdin.Read(chunk)
		return members{"length": strconv.Itoa(n), "bytes": string(chunk[:n])}
	}), nil, goja.FLAG_FALSE, goja.FLAG_TRUE)

	return members{
		"NSUTF8StringEncoding": 4,
		"NSFileHandle": members{
			"fileHandleWithStandardInput": input,
			"fileHandleWithStandardOutput": members{"writeData": func(data members) error {
				_, err := io.WriteString(stdout, text(data["bytes"]))
				return err
			}},
		},
		"NSString": members{"alloc": members{"initWithDataEncoding": func(data members, _ int) members {
			return members{"js": data["bytes"]}
		}}},
		"NSWorkspace":          members{"sharedWorkspace": members{"URLForApplicationWithBundleIdentifier": r.locate}},
		"NSRunningApplication": members{"runningApplicationsWithBundleIdentifier": r.runningApplications},
		"NSTask":               members{"launchedTaskWithLaunchPathArguments": r.launchTask},
	}
}

func (r *run) locate(bundleID string) members {
	app, err := r.findApp(bundleID)
	url := members{"isNil": func() bool { return err != nil }}
	if err == nil {
		url["path"] = members{"js": app.path()}
	}
	return url
}

func (r *run) runningApplications(bundleID string) members {
	pid := 0
	if app, err := r.findApp(bundleID); err == nil {
		app.locked(func() { pid = app.pid })
	}
	return members{
		"count":         strconv.Itoa(min(pid, 1)),
		"objectAtIndex": func(int) members { return members{"processIdentifier": pid} },
	}
}

// launchTask knows one command: /usr/bin/open -a APP --args ARGS.
func (r *run) launchTask(path string, args []string) members {
	if path == "/usr/bin/open" && len(args) >= 3 && args[0] == "-a" && args[2] == "--args" {
		if app, err := r.findApp(args[1]); err == nil {
			app.locked(func() { app.launch(args[3:]) })
			return members{"terminationStatus": 0}
		}
	}
	return members{"terminationStatus": 1}
}
