package standin

import (
	"fmt"
	"slices"
)

// An object is something in an app's dictionary, as it is at one moment.
type object struct {
	// members are its properties and its collections. They give a plain value,
	// an *object or a *collection.
	members  map[string]func() any
	setters  map[string]func(any) error
	commands map[string]command
	// exists, if set, tells whether a specifier that the app gave out for the
	// object still finds it.
	exists func() bool
	tab    *Tab
}

type command func(args []any) (any, error)

type collection struct {
	elements []*object
	// insert makes a new element from its properties.
	insert func(properties map[string]any) (*object, error)
	noByID bool
}

// An eventError is an error number. Its text is in German, so that no test passes by reading it.
type eventError int

const (
	errNoObject      eventError = -1728
	errBadIndex      eventError = -1719
	errNotUnderstood eventError = -1708
	errDenied        eventError = -1743
)

func (e eventError) Error() string { return "Es ist ein Fehler aufgetreten." }

func collect[T any](items []T, describe func(T) *object) *collection {
	elements := make([]*object, len(items))
	for i, item := range items {
		elements[i] = describe(item)
	}
	return &collection{elements: elements}
}

// member reads a property of an object, or of each object of a collection.
func member(owner any, name string) (any, error) {
	switch owner := owner.(type) {
	case *object:
		if read := owner.members[name]; read != nil {
			return read(), nil
		}
	case *collection:
		values := make([]any, len(owner.elements))
		for i, element := range owner.elements {
			var err error
			if values[i], err = member(element, name); err != nil {
				return nil, err
			}
		}
		return values, nil
	}
	return nil, errNoObject
}

func elementAt(owner any, index int) (any, error) {
	if list, ok := owner.(*collection); ok && index < len(list.elements) {
		return list.elements[index], nil
	}
	return nil, errBadIndex
}

func elementByID(owner, id any) (any, error) {
	if list, ok := owner.(*collection); ok && !list.noByID {
		if i := slices.IndexFunc(list.elements, func(element *object) bool {
			own, err := member(element, "id")
			return err == nil && text(own) == text(id)
		}); i >= 0 {
			return list.elements[i], nil
		}
	}
	return nil, errNoObject
}

// field reads a field of the record among a command's arguments.
func field(args []any, position int, name string) any {
	if position >= len(args) {
		return nil
	}
	record, _ := args[position].(map[string]any)
	return record[name]
}

func text(value any) string { return fmt.Sprint(value) }
