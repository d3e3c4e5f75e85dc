package browser

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Next.js fetches a route's data only through its own router. The other routers listen for popstate.
const pushState = `(address => {
  const url = new URL(address, location.href);
  if (url.protocol + url.host !== location.protocol + location.host) return false;
  const router = window.next?.router;
  if (router?.push) return router.push(url.pathname + url.search + url.hash), true;
  history.pushState(null, "", url);
  dispatchEvent(new PopStateEvent("popstate", { state: null }));
  dispatchEvent(new Event("navigate"));
  return true;
})`

// PushState moves a single-page app to another of its routes, without a load.
func (b *Browser) PushState(ctx context.Context, address string) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		evaluator, err := capability[Evaluator](a.tab.Tab, "pushstate")
		if err != nil {
			return err
		}
		if _, err := doNothing.in(ctx, a, a.tab.top, nil); err != nil {
			return err
		}
		quoted, _ := json.Marshal(address, lenient, jsontext.EscapeForJS(true))
		pushed, err := evaluator.Evaluate(ctx, pushState+"("+string(quoted)+")")
		if err == nil && string(pushed.JSON) != "true" {
			return Errorf(CodeInvalidInput, "pushstate stays on the page's own site. Give a path, or use open.")
		}
		return err
	})
}
