package browser

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"abrowse/internal/basic"
)

// The ways in which the pointer gets to its target.
const (
	// Instant jumps there, and is the default.
	Instant = "instant"
	// Smooth goes in a straight line.
	Smooth = "smooth"
	// Human goes in an arc, speeding up and slowing down.
	Human = "human"
)

// A Motion is how the pointer travels. What is left out follows from the distance.
type Motion struct {
	// Mode is Instant, Smooth or Human; "" is the session's.
	Mode     string
	Duration time.Duration
	Steps    int
	// Seed picks one of the arcs. The same seed gives the same path.
	Seed uint64
}

// pointerHabits is what a session remembers about its pointer, beside its place.
type pointerHabits struct {
	mode     atomic.Value
	follower atomic.Pointer[pointerFollower]
}

type pointerFollower struct {
	tab    *tab
	follow func(MouseEvent)
}

const frameTime = time.Second / 60

// SetInputMode sets how the pointer travels in the rest of the session.
func (b *Browser) SetInputMode(mode string) { b.habits.mode.Store(mode) }

// Moving returns the same session, with a pointer that travels so.
func (b *Browser) Moving(motion Motion) *Browser {
	settings := b.settings
	settings.Motion = motion
	return b.With(settings)
}

// FollowPointer has follow called with each event that goes to the tab that is now current.
// It replaces an earlier follower, and must not wait.
func (b *Browser) FollowPointer(follow func(MouseEvent)) (stop func()) {
	if view := b.View(); view != nil {
		b.habits.follower.Store(&pointerFollower{view.tab, follow})
	}
	return func() { b.habits.follower.Store(nil) }
}

func (a *action) tellFollower(event MouseEvent) {
	if follower := a.habits.follower.Load(); follower != nil && follower.tab == a.tab {
		follower.follow(event)
	}
}

func (a *action) motion() Motion {
	motion := a.settings.Motion
	if motion.Mode == "" {
		motion.Mode, _ = a.habits.mode.Load().(string)
	}
	if motion.Mode = cmp.Or(motion.Mode, Instant); motion.Mode == Instant && (motion.Steps > 0 || motion.Duration > 0) {
		motion.Mode = Smooth
	}
	return motion
}

// approach travels to a target before it is aimed at in earnest, since the way there may open menus or take a while.
func (a *action) approach(ctx context.Context, request aimRequest) error {
	if a.motion().Mode == Instant {
		return nil
	}
	request.Gesture = "none"
	found, _, err := a.findPoint(AtOnce(ctx), request)
	if err != nil {
		// The aim that follows waits for the target, or says what is wrong with it.
		return nil
	}
	return a.travel(ctx, found.Point)
}

// travel moves the pointer along its path, up to the last step, which is the caller's.
func (a *action) travel(ctx context.Context, to Point) error {
	path, pause := a.motion().path(a.pointer.Point, to)
	began := time.Now()
	for i, at := range path {
		if err := a.mouse(ctx, MouseEvent{Type: "move", Point: at}); err != nil {
			return err
		}
		if err := basic.Sleep(ctx, time.Until(began.Add(pause*time.Duration(i+1)))); err != nil {
			return err
		}
	}
	return nil
}

// path returns the points between two others, and the pause after each.
func (m Motion) path(from, to Point) (between []Point, pause time.Duration) {
	dx, dy := to.X-from.X, to.Y-from.Y
	distance := math.Hypot(dx, dy)
	if m.Mode == Instant || distance < 1 {
		return nil, 0
	}
	duration := cmp.Or(m.Duration, time.Duration(min(120+distance/2, 700))*time.Millisecond)
	steps := cmp.Or(m.Steps, max(int(duration/frameTime), 2))
	random := rand.New(rand.NewPCG(m.Seed, math.Float64bits(distance)))
	bend := (0.05 + 0.1*random.Float64()) * float64(1-2*random.IntN(2))
	for step := 1; step < steps; step++ {
		share, aside := float64(step)/float64(steps), 0.0
		if m.Mode == Human {
			share = share * share * (3 - 2*share)
			aside = bend * math.Sin(share*math.Pi)
		}
		between = append(between, Point{max(from.X+dx*share-dy*aside, 0), max(from.Y+dy*share+dx*aside, 0)})
	}
	return between, duration / time.Duration(max(len(between), 1))
}
