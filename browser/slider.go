package browser

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	maxSliderPresses = 1000
	// maxSliderRounds allows for a slider that runs backwards, or whose steps differ in size.
	maxSliderRounds = 6
)

// slide brings a slider or spin button made with ARIA to a number, by its arrow keys.
func (a *action) slide(ctx context.Context, f field, text string) error {
	goal, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(goal) || math.IsInf(goal, 0) {
		return Errorf(CodeBadValue, "The slider takes a number, and is unchanged.")
	}
	if _, err := focusOn.in(ctx, a, f.document, focusRequest{Target: f.target()}); err != nil {
		return err
	}
	a.acted = true
	value, _ := strconv.ParseFloat(f.Value, 64)
	// The first press tells how far one goes.
	presses := math.Copysign(1, goal-value)
	for round := 0; value != goal && presses != 0 && round < maxSliderRounds; round++ {
		before := value
		if value, err = a.nudge(ctx, f, presses); err != nil {
			return err
		}
		if value == before {
			break
		}
		presses = max(min(math.Round((goal-value)/(value-before)*presses), maxSliderPresses), -maxSliderPresses)
	}
	if err := a.settle(ctx, wait{report: reportChanges}); err != nil || math.Abs(value-goal) < 1e-9 {
		return err
	}
	return Errorf(CodeNoEffect, "The slider does not stop at that value. It now stands at %v.", value)
}

// nudge presses the up arrow, or for a negative count the down arrow, and returns the new value.
func (a *action) nudge(ctx context.Context, f field, presses float64) (float64, error) {
	key := "ArrowUp"
	if presses < 0 {
		key = "ArrowDown"
	}
	steps := slices.Repeat([]step{pressing(key)}, int(math.Abs(presses)))
	if err := a.inOrder(ctx, append(steps, settling(wait{brief: true}))...); err != nil {
		return 0, err
	}
	now, err := readField.in(ctx, a, f.document, targeted{f.target()})
	value, _ := strconv.ParseFloat(now.Value, 64)
	return value, err
}
