package browser

import "context"

// Evaluate runs a script in the page's own world and returns its last value. It looks for [Browser.Secrets]
// before the script, which may read a field and then empty it, and after the script, which may wait for one to be filled.
func (b *Browser) Evaluate(ctx context.Context, script string) (Value, error) {
	return onTab(ctx, b, func(ctx context.Context, t *tab) (value Value, _ error) {
		evaluator, err := capability[Evaluator](t.Tab, "scripts")
		if err != nil {
			return value, err
		}
		var lookedAfter bool
		if bracketer, ok := t.Tab.(Bracketer); ok && t.top.world != "" && t.top.world == bracketer.World() {
			value, lookedAfter, err = t.evaluateBetweenScans(ctx, bracketer, script)
		} else {
			t.findSecrets(ctx)
			value, err = evaluator.Evaluate(ctx, script)
		}
		if !lookedAfter && (err == nil || CodeOf(err) == CodeScript) {
			t.findSecrets(ctx)
		}
		return value, err
	})
}

func (t *tab) evaluateBetweenScans(ctx context.Context, bracketer Bracketer, script string) (_ Value, lookedAfter bool, _ error) {
	// A call without an argument can always be encoded.
	before, _ := scanFields.invocation(ctx, t.top, nil, "")
	after, _ := scanFields.invocation(ctx, t.top, nil, "")
	value, answers, err := bracketer.EvaluateBetween(ctx, before, script, after)
	for _, answer := range answers {
		_, unread := scanFields.read(ctx, t.top, answer)
		lookedAfter = unread == nil
	}
	return value, lookedAfter, err
}
