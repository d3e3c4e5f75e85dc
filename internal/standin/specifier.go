package standin

import (
	"errors"
	"strconv"

	"github.com/dop251/goja"
)

// A specifier is what JXA hands out for an app's object: a way to find it,
// which is followed anew by each Apple event.
type specifier struct {
	app     *App
	parent  *specifier
	name    string
	resolve func() (any, error)
	// properties are those of an object that is yet to be made.
	properties map[string]any
}

func (s *specifier) child(name string, find func(owner any) (any, error)) *specifier {
	return &specifier{app: s.app, parent: s, name: name, resolve: func() (any, error) {
		owner, err := s.resolve()
		if err != nil {
			return nil, err
		}
		return find(owner)
	}}
}

func pinned(target *object) func() (any, error) {
	return func() (any, error) {
		if target.exists != nil && !target.exists() {
			return nil, errNoObject
		}
		return target, nil
	}
}

// wrap makes a specifier a JavaScript value. Any name gives a further specifier, as in JXA.
func (r *run) wrap(s *specifier) goja.Value {
	callable := r.vm.ToValue(func(goja.FunctionCall) goja.Value { return nil }).ToObject(r.vm)
	proxy := r.vm.ToValue(r.vm.NewProxy(callable, &goja.ProxyTrapConfig{
		Get: func(_ *goja.Object, name string, _ goja.Value) goja.Value {
			return r.wrap(s.child(name, func(owner any) (any, error) { return member(owner, name) }))
		},
		GetIdx: func(_ *goja.Object, index int, _ goja.Value) goja.Value {
			return r.wrap(s.child(strconv.Itoa(index), func(owner any) (any, error) { return elementAt(owner, index) }))
		},
		Set: func(_ *goja.Object, name string, value, _ goja.Value) bool {
			r.event(s.app, func() (any, error) { return nil, r.assign(s, name, value) })
			return true
		},
		Apply: func(_ *goja.Object, _ goja.Value, args []goja.Value) goja.Value { return r.apply(s, args) },
	}))
	r.specifiers[proxy.ToObject(r.vm)] = s
	return proxy
}

func (r *run) apply(s *specifier, args []goja.Value) goja.Value {
	switch s.name {
	case "running":
		return r.vm.ToValue(s.app.Running())
	case "byId":
		id := args[0].Export()
		return r.wrap(s.parent.child("", func(owner any) (any, error) { return elementByID(owner, id) }))
	case "Tab", "Document":
		properties, _ := args[0].Export().(map[string]any)
		return r.wrap(&specifier{app: s.app, properties: properties, resolve: func() (any, error) { return nil, errNoObject }})
	case "push":
		return r.event(s.app, func() (any, error) { return nil, r.push(s.parent, args[0]) })
	case "set":
		return r.event(s.app, func() (any, error) { return nil, r.assign(s.parent.parent, s.parent.name, args[0]) })
	}
	return r.event(s.app, func() (any, error) { return r.commandOrGet(s, args) })
}

// event sends one Apple event, and throws its error.
func (r *run) event(app *App, handle func() (any, error)) goja.Value {
	var value any
	var err error
	app.locked(func() {
		if r.denied = r.denied || app.desktop.has(Denied); r.denied {
			err = errDenied
		} else if err = app.receive(); err == nil {
			value, err = handle()
		}
	})
	if err != nil {
		number, _ := errors.AsType[eventError](err)
		thrown := r.vm.NewGoError(err)
		_ = thrown.Set("errorNumber", int(number))
		panic(thrown)
	}
	return r.toScript(app, value)
}

func (r *run) commandOrGet(s *specifier, args []goja.Value) (any, error) {
	owner, err := s.parent.resolve()
	if err != nil {
		return nil, err
	}
	receiver, ok := owner.(*object)
	if !ok || receiver.commands[s.name] == nil {
		return s.resolve()
	}
	values := make([]any, len(args))
	for i, arg := range args {
		if values[i], err = r.fromScript(arg); err != nil {
			return nil, err
		}
	}
	return receiver.commands[s.name](values)
}

func (r *run) assign(owner *specifier, name string, value goja.Value) error {
	found, err := owner.resolve()
	if err != nil {
		return err
	}
	target, ok := found.(*object)
	if !ok || target.setters[name] == nil {
		return errNotUnderstood
	}
	converted, err := r.fromScript(value)
	if err != nil {
		return err
	}
	return target.setters[name](converted)
}

func (r *run) push(into *specifier, value goja.Value) error {
	found, err := into.resolve()
	if err != nil {
		return err
	}
	list, ok := found.(*collection)
	fresh := r.specifiers[value.ToObject(r.vm)]
	if !ok || list.insert == nil || fresh == nil {
		return errNotUnderstood
	}
	made, err := list.insert(fresh.properties)
	if err == nil {
		fresh.resolve = pinned(made)
	}
	return err
}

func (r *run) fromScript(value goja.Value) (any, error) {
	source, ok := value.(*goja.Object)
	if !ok {
		return value.Export(), nil
	}
	if s := r.specifiers[source]; s != nil {
		return s.resolve()
	}
	record := map[string]any{}
	for _, key := range source.Keys() {
		var err error
		if record[key], err = r.fromScript(source.Get(key)); err != nil {
			return nil, err
		}
	}
	return record, nil
}

func (r *run) toScript(app *App, value any) goja.Value {
	switch value := value.(type) {
	case nil:
		return goja.Undefined()
	case *object:
		return r.wrap(&specifier{app: app, resolve: pinned(value)})
	case *collection:
		items := make([]any, len(value.elements))
		for i, element := range value.elements {
			items[i] = r.toScript(app, element)
		}
		return r.vm.NewArray(items...)
	case []any:
		return r.vm.NewArray(value...)
	}
	return r.vm.ToValue(value)
}
