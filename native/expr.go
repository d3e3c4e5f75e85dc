package native

import "slices"

// An Expr is a JXA expression, held as data. It starts at the application, so
// App().Get("windows").At(0).Call("id") is app.windows[0].id().
//
// Get, At and ByID only name an object. Call and Assign send an Apple event.
type Expr struct {
	From  *int   `json:"from,omitzero"`
	Steps []step `json:"steps"`
}

type step struct {
	Key    any     `json:"key"` // a name or an index
	Args   []Arg   `json:"args,omitzero"`
	Assign *string `json:"assign,omitzero"`
}

// An Arg is an argument of a call. One of its fields is set.
type Arg struct {
	Value      any            `json:"value,omitzero"`
	Expression *Expr          `json:"expression,omitzero"`
	Record     map[string]Arg `json:"record,omitzero"`
}

// App is the application itself.
func App() Expr { return Expr{} }

// Result is the value of an earlier expression of the same request.
func Result(position int) Expr { return Expr{From: &position} }

// Value passes a string or a number.
func Value(value any) Arg { return Arg{Value: value} }

// Object passes what an expression names.
func Object(expr Expr) Arg { return Arg{Expression: &expr} }

// Named passes a record of one field, as in {url: …}.
func Named(name string, arg Arg) Arg { return Arg{Record: map[string]Arg{name: arg}} }

// Get names a property or a collection.
func (e Expr) Get(name string) Expr { return e.then(step{Key: name}) }

// At names an element by its position, from 0.
func (e Expr) At(index int) Expr { return e.then(step{Key: index}) }

// ByID names an element by its id.
func (e Expr) ByID(id any) Expr { return e.Call("byId", Value(id)) }

// Call reads a property or sends a command.
func (e Expr) Call(name string, args ...Arg) Expr {
	return e.then(step{Key: name, Args: append([]Arg{}, args...)})
}

// Assign sets a property.
func (e Expr) Assign(name, value string) Expr { return e.then(step{Key: name, Assign: &value}) }

func (e Expr) then(next step) Expr {
	e.Steps = append(slices.Clip(e.Steps), next)
	return e
}
