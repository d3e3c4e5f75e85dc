package browser

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"abrowse/browser/script"
)

// heldValues come with an answer of the page script: what the page, a password manager or a person has put into fields.
type heldValues struct {
	Secrets []string `json:"secrets"`
	Numbers []string `json:"numbers"`
}

const (
	// A page chooses these values, so their count and length bound what it can make every reply cost.
	maxFound       = 100
	maxFoundLength = 128
	// scanLimit is how long a busy page may hold up a reply that does not need it otherwise.
	scanLimit = 2 * time.Second
)

func (l *secretList) note(held heldValues) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.scanned = time.Now()
	for _, secret := range held.Secrets {
		for _, piece := range piecesOf(secret) {
			l.found = withLatest(l.found, piece)
		}
	}
	for _, run := range held.Numbers {
		if len(run) <= maxFoundLength && holdsCardNumber(run) && strings.Trim(run, "0123456789 -") == "" {
			l.cards = withLatest(withLatest(l.cards, run), strings.NewReplacer(" ", "", "-", "").Replace(run))
		}
	}
}

// piecesOf splits a key into its lines and a long value into parts, because a reply may wrap or cut it.
func piecesOf(secret string) (pieces []string) {
	for line := range strings.Lines(secret) {
		for part := range slices.Chunk([]byte(strings.TrimRight(line, "\r\n")), maxFoundLength) {
			if len(part) >= minRedactedLength && !strings.HasPrefix(line, "-----") {
				pieces = append(pieces, string(part))
			}
		}
	}
	return pieces
}

func withLatest(list []string, value string) []string {
	list = slices.DeleteFunc(list, func(each string) bool { return each == value })
	return append(list[max(len(list)-maxFound+1, 0):], value)
}

// withoutCards takes the card numbers of ordinary fields out of an answer that shows the page.
func (l *secretList) withoutCards(function, answer string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.cards) > 0 && slices.Contains([]string{"snapshot", "settle", "readable", "text", "html", "documentHTML", "value", "attribute"}, function) {
		for _, card := range l.cards {
			answer = strings.ReplaceAll(answer, card, HiddenValue)
		}
	}
	return answer
}

// FindSecrets looks through the current page's fields for what [Browser.Secrets] should have, unless a call has
// done so since the given time. It serves output that does not come through the page script, such as a script's result.
func (b *Browser) FindSecrets(ctx context.Context, unlessSince time.Time) {
	if b.takeTurn(ctx) != nil {
		return
	}
	defer b.endTurn()
	if b.tabs.current != nil && b.driver != nil && !b.secrets.scanned.After(unlessSince) {
		b.tabs.current.findSecrets(ctx)
	}
}

const scanFields function[struct{}] = "meetInnerFields"

func (t *tab) findSecrets(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, scanLimit)
	defer cancel()
	// A page that cannot be read leaves what earlier calls have found.
	_, _ = scanFields.call(ctx, t.top, nil)
}

var secretWords = sync.OnceValues(func() (secret, harmless *regexp.Regexp) {
	var words struct {
		Secret   []string `json:"secret"`
		Harmless []string `json:"harmless"`
	}
	// A test reads the same file.
	_ = json.Unmarshal(script.SecretWords, &words)
	return regexp.MustCompile("(?i)" + strings.Join(words.Secret, "|")), regexp.MustCompile("(?i)" + strings.Join(words.Harmless, "|"))
})

// asksForSecret judges a prompt as the page script, which it blocks, would judge a label.
func (d Dialog) asksForSecret() bool {
	secret, harmless := secretWords()
	return d.Type == "prompt" && secret.MatchString(harmless.ReplaceAllString(strings.NewReplacer("-", " ", "_", " ").Replace(d.Message), ""))
}
