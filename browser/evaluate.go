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
		var scans []string
		if bracketer, ok := t.Tab.(Bracketer); ok && t.top.world != "" {
			// A call without an argument can always be encoded.
			before, _ := scanFields.invocation(ctx, t.top, nil, "")
			after, _ := scanFields.invocation(ctx, t.top, nil, "")
			value, scans, err = bracketer.EvaluateBetween(ctx, t.top.world, before, script, after)
		}
		if scans == nil {
			t.findSecrets(ctx)
			value, err = evaluator.Evaluate(ctx, script)
		}
		var lookedAfter bool
		for _, scan := range scans {
			_, unread := scanFields.read(ctx, t.top, scan)
			lookedAfter = unread == nil
		}
		if !lookedAfter && (err == nil || CodeOf(err) == CodeScript) {
			t.findSecrets(ctx)
		}
		return value, err
	})
}
