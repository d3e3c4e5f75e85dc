package browser

import "context"

// An Emulator is a Tab that can pretend to be another screen, place or network.
// Each setting holds for all of the session's tabs, those opened later too.
type Emulator interface {
	// EmulateScreen with the zero Screen goes back to the browser's own.
	EmulateScreen(ctx context.Context, screen Screen) error
	// EmulatePlace with nil goes back to the real one. It reports whether pages may read it without asking.
	EmulatePlace(ctx context.Context, place *Place) (permitted bool, err error)
	EmulateMedia(ctx context.Context, media Media) error
	EmulateOffline(ctx context.Context, offline bool) error
	// BypassCache keeps the HTTP cache and service workers from answering requests.
	BypassCache(ctx context.Context, bypass bool) error
	// AddHeaders replaces the headers that it was last given. Those that hold a credential go to the
	// origin alone; if it is "", to that of the next page that a tab navigates to.
	AddHeaders(ctx context.Context, headers map[string]string, origin string) error
	// OfferLogin with the zero Login stops offering one.
	OfferLogin(ctx context.Context, login Login) error
}

// A Screen is a viewport, or a whole device.
type Screen struct {
	Width, Height int
	// Scale is the device pixel ratio.
	Scale float64
	// Mobile turns on touch and the page's viewport tag.
	Mobile    bool
	UserAgent string
}

// A Place is where the Geolocation API says that the browser is.
type Place struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

// Media is what media queries see. An empty field is the browser's own.
type Media struct {
	// Type is print or screen, and ColorScheme dark or light.
	Type, ColorScheme string
	ReducedMotion     bool
}

// A Login is for HTTP authentication.
type Login struct {
	User, Password string
	// Origin is the only one that gets it. If it is "", that is the first page that asks.
	Origin string
}

// Emulate changes what the session pretends to be, and reports how the page answered.
func (b *Browser) Emulate(ctx context.Context, change func(context.Context, Emulator) error) (Outcome, error) {
	return b.act(ctx, func(ctx context.Context, a *action) error {
		emulator, err := capability[Emulator](a.tab.Tab, "emulation")
		if err != nil {
			return err
		}
		if _, err := doNothing.in(ctx, a, a.tab.top, nil); err != nil {
			return err
		}
		return change(ctx, emulator)
	})
}

// KeepSecret adds values to those that the session's replies leave out.
func (b *Browser) KeepSecret(values ...string) {
	for _, value := range values {
		b.secrets.add(value)
	}
}
