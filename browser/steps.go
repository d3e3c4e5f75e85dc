package browser

import "context"

// A step is a piece of input within an action.
type step func(context.Context, *action) error

// inOrder runs steps until one fails.
func (a *action) inOrder(ctx context.Context, steps ...step) error {
	for _, each := range steps {
		if err := each(ctx, a); err != nil {
			return err
		}
	}
	return nil
}

func pressing(key string) step {
	return func(ctx context.Context, a *action) error { return a.press(ctx, key) }
}

func inserting(text string) step {
	return func(ctx context.Context, a *action) error { return a.insertText(ctx, text) }
}

func typing(text string) step {
	return func(ctx context.Context, a *action) error { return a.typeKeys(ctx, text) }
}

func selectingAll(f field) step {
	return func(ctx context.Context, a *action) error { return a.selectAll(ctx, f) }
}

func settling(w wait) step {
	return func(ctx context.Context, a *action) error { return a.settle(ctx, w) }
}
