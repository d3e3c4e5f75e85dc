package browser

import "context"

// A Confiner is a Driver that can keep all of its session's traffic within
// [Settings.AllowedDomains]. A session on any other driver refuses to start with them.
type Confiner interface {
	// Confine is called before any page is opened. It fails unless nothing can get past.
	Confine(ctx context.Context, allowed Domains) error
}

// AllowedDomains returns the hosts to which the session is held.
func (b *Browser) AllowedDomains() Domains { return b.domains }

// CannotConfine is the refusal of allowed domains where they could not be enforced.
func CannotConfine(where string) error {
	return Errorf(CodeUnsupported, "Allowed domains cannot be enforced %s, so the session was not opened. Use a Chromium browser that abrowse starts itself, or leave them out.", where)
}

// confine closes a driver that cannot be held to the session's domains.
func (s *session) confine(ctx context.Context, driver Driver) error {
	if s.domains.IsZero() {
		return nil
	}
	err := CannotConfine("in this browser")
	if confiner, ok := driver.(Confiner); ok {
		err = confiner.Confine(ctx, s.domains)
	}
	if err != nil {
		_ = driver.Close(ctx)
	}
	return err
}
