package browser

import (
	"slices"
	"sort"
)

// A refLedger hands out ref numbers, never the same one twice, and remembers
// which document has which.
type refLedger struct {
	next  int
	spans []refSpan
}

// A refSpan is the numbers from the end of the span before it up to end.
type refSpan struct {
	end      int
	document *document
}

const (
	maxRefSpans    = 10_000
	maxRefsPerCall = 5_000_000
)

// record notes that a document has used the numbers up to next. It reports
// false for a count that no honest script gives.
func (l *refLedger) record(d *document, next int) bool {
	if next < l.next || next > l.next+maxRefsPerCall {
		return false
	}
	if next == l.next {
		return true
	}
	l.next = next
	if last := len(l.spans) - 1; last >= 0 && l.spans[last].document == d {
		l.spans[last].end = next
		return true
	}
	l.spans = append(l.spans, refSpan{next, d})
	if len(l.spans) > maxRefSpans {
		l.spans = slices.Delete(l.spans, 0, maxRefSpans/2)
		l.spans[0].document = nil
	}
	return true
}

// owner returns nil for a number that was never given, or too long ago.
func (l *refLedger) owner(number int) *document {
	at := sort.Search(len(l.spans), func(i int) bool { return number < l.spans[i].end })
	if number < 1 || at == len(l.spans) {
		return nil
	}
	return l.spans[at].document
}
