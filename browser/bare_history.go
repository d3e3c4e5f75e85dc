package browser

import (
	"context"
	"errors"
	"time"

	"abrowse/internal/basic"
)

const (
	traverseHistory function[bool] = "traverse"
	hasTraversed    function[bool] = "hasTraversed"

	// A script is not told whether the history has such a page, so it watches for this long for a sign of one.
	traversalPatience = 1500 * time.Millisecond
)

func (b *bareTab) Traverse(ctx context.Context, delta int) (bool, error) {
	if _, err := doNothing.in(ctx, b.action, b.owner.top, nil); err != nil {
		return false, err
	}
	asked, err := traverseHistory.once(ctx, b, literal(delta))
	if !asked || err != nil {
		return CodeOf(err) == CodeNavigation, ignoreReplacement(err)
	}
	for end := time.Now().Add(traversalPatience); ; {
		left, err := hasTraversed.once(ctx, b, "null")
		if left || err != nil {
			return true, ignoreReplacement(err)
		}
		if time.Now().After(end) {
			return false, nil
		}
		if err := basic.Sleep(ctx, pollPause); err != nil {
			return false, err
		}
	}
}

func isReplacement(err error) bool {
	return errors.Is(err, errOtherDocument) || CodeOf(err) == CodeNavigation
}

func ignoreReplacement(err error) error {
	if isReplacement(err) {
		return nil
	}
	return err
}
