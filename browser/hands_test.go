package browser_test

import (
	"slices"
	"testing"

	"abrowse/browser"
)

func TestHandsKeepOnlyWhatWentIntoSecretFields(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<input id=user autofocus><input type=password id=word onkeydown="if (event.key === 'Enter') value = ''">
		<span oninput="event.target.nextElementSibling?.focus()"><input autocomplete=one-time-code><input autocomplete=one-time-code><input autocomplete=one-time-code><input autocomplete=one-time-code></span>
		<input id=remark>`)
	p.did(p.Focus(p.Context(), at("#user")))
	hands := p.Hands()
	for _, char := range "ida-lind\thunx\bter2\r\t4821\t" {
		key := browser.Key{Key: string(char), Text: string(char)}
		if named, ok := map[rune]browser.Key{'\t': {Key: "Tab", Code: "Tab", KeyCode: 9}, '\r': {Key: "Enter", Code: "Enter", KeyCode: 13}, '\b': {Key: "Backspace", Code: "Backspace", KeyCode: 8}}[char]; ok {
			key = named
		}
		for _, down := range []bool{true, false} {
			if err := hands.Key(p.Context(), p.View(), browser.KeyEvent{Down: down, Key: key}); err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := hands.Insert(p.Context(), p.View(), "4111 1111 1111 1111"); err != nil {
		t.Fatal(err)
	}
	hands.Rest()
	p.expect("[user.value, word.value, remark.value]", `["ida-lind","","4111 1111 1111 1111"]`)
	if got, want := p.GivenSecrets(), []string{"hunter2", "4821", "4111 1111 1111 1111"}; !slices.Equal(got, want) {
		t.Errorf("the secrets are %q, want %q", got, want)
	}
}

func TestAPointGivesASelectorThatMatchesItsElementAlone(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.show(`<style>body, ul { margin: 0 } li, x-box { display: block; height: 40px } span { display: block; height: 100% }</style>
		<ul id=a><li><span class="price 1/2">5</span><li><span class="price 1/2">6</span></ul><ul><li><span class="price 1/2">7</span></ul><x-box></x-box>
		<script>document.querySelector("x-box").attachShadow({mode: "open"}).innerHTML = "<div style='height:40px' data-testid='a b'>8</div>"</script>`)
	for row, want := range []string{"5", "6", "7", "8"} {
		pointed, err := p.ElementAt(p.Context(), p.View(), browser.Point{X: 200, Y: float64(row*40 + 20)})
		if err != nil {
			t.Fatal(err)
		}
		count, _ := p.Count(p.Context(), at(pointed.Selector))
		if text, _ := p.Text(p.Context(), at(pointed.Selector)); count != 1 || text != want {
			t.Errorf("%s matches %d, the first with %q; want %q alone", pointed.Selector, count, text, want)
		}
	}
}
