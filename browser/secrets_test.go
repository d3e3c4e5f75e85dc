package browser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"abrowse/browser"
	"abrowse/internal/browsertest"
)

const (
	card     = "4242 4242 4242 4242"
	keyLine  = "bm90IGEgcmVhbCBrZXksIGp1c3QgYSB0ZXN0"
	keyBlock = "-----BEGIN PRIVATE KEY-----\n" + keyLine + "\n-----END PRIVATE KEY-----"
)

func TestSecretFieldsAreToldFromOrdinaryOnes(t *testing.T) {
	t.Parallel()
	boxes := `<input maxlength=1><input maxlength=1><input maxlength=1 id=ID><input maxlength=1>`
	fields := map[string]bool{
		`<input id=ID type=password>`: true, `<input id=ID autocomplete="billing cc-number">`: true, `<input id=ID name=user_pwd>`: true,
		`<input id=ID placeholder=CVC>`: true, `<input id=ID style="-webkit-text-security:disc">`: true, `<textarea id=ID name=privateKey></textarea>`: true,
		`<label>Enter the verification code sent to your email <input id=ID></label>`: true, `<label>Password for your username <input id=ID></label>`: true,
		`<label>6-digit code <input id=ID></label>`: true, `<label>Passwort <input id=ID></label>`: true,
		`<div id=ID contenteditable aria-label="Seed phrase"></div>`: true, `<fieldset><legend>Security code</legend><p>` + boxes + `</p></fieldset>`: true,

		`<label>Postal code <input id=ID></label>`: false, `<input id=ID name=promo_code>`: false, `<label>PIN code <input id=ID></label>`: false,
		`<label>Password hint <input id=ID></label>`: false, `<label>Email for password reset <input id=ID></label>`: false, `<input id=ID name=shipping>`: false,
		`<label>Loyalty card number <input id=ID></label>`: false, `<input id=ID placeholder="Search for a pin">`: false,
		`<label>Passenger <input id=ID></label>`: false, `<fieldset><legend>Seven across</legend>` + boxes + `</fieldset>`: false,
	}
	var html, order []string
	for field := range fields {
		// The filler keeps one field's words from being another's caption.
		html = append(html, "<div>"+strings.Replace(field, "ID", fmt.Sprint("f", len(order)), 1)+"</div>"+strings.Repeat("filler ", 5))
		order = append(order, field)
	}
	p := newPage(t)
	p.show(strings.Join(html, ""))
	for i, field := range order {
		if element, err := p.Describe(t.Context(), at(fmt.Sprint("#f", i))); err != nil || element.Secret != fields[field] {
			t.Errorf("%s: secret %t: %v", field, element.Secret, err)
		}
	}
}

func TestNoRouteEntersASecret(t *testing.T) {
	t.Parallel()
	p, ctx := newPage(t), t.Context()
	p.show(`<input id=user><input id=pw type=password><textarea id=note></textarea>`)
	refused := p.refused(browser.CodeSensitive)
	refused(p.Fill(ctx, at("#pw"), "hunter2024"))
	refused(p.Type(ctx, at("#pw"), "hunter2024"))
	refused(p.Type(ctx, at("#user"), "ada\thunter2024"))
	refused(p.Press(ctx, at("#pw"), "h"))
	refused(p.Press(ctx, at("#pw"), "Control+v"))
	refused(p.InsertText(ctx, "hunter2024"))
	for _, text := range []string{card, "Pay with 3782-822463-10005, 12/30", strings.ReplaceAll(card, " ", "\u00a0"), "４２４２４２４２４２４２４２４２", keyBlock} {
		p.lacks(new(refused(p.Fill(ctx, at("#note"), text))).Error(), text)
		refused(p.Type(ctx, at("#note"), text))
	}
	p.expect(`pw.value + note.value`, `""`)
	p.did(p.Fill(ctx, at("#note"), card[:18]))
	refused(p.Press(ctx, at("#note"), "2"))
	// One fails Luhn's check, and the other has no issuer.
	p.did(p.Fill(ctx, at("#note"), "Orders 4242 4242 4242 4241, 1234 5678 1234 5670"))

	p.did(p.With(browser.Settings{AllowSensitive: true}).Fill(ctx, at("#pw"), "hunter2024"))
	p.expect(`pw.value`, `"hunter2024"`)
}

func TestAPromptThatAsksForASecretIsAField(t *testing.T) {
	t.Parallel()
	p := newPage(t, heldDialogs)
	p.show(`<button onclick="log.push(prompt('Your one-time code?', '481516'))">Ask</button>`)
	if dialog := p.did(p.click(at("button"))).Dialog; dialog.DefaultPrompt != browser.HiddenValue || !slices.Contains(p.Secrets(), "481516") {
		t.Errorf("%+v", dialog)
	}
	p.refused(browser.CodeSensitive)(p.AnswerDialog(t.Context(), true, new("234223")))
	p.did(p.With(browser.Settings{AllowSensitive: true}).AnswerDialog(t.Context(), true, nil))
	p.expect("log", `["481516"]`)
}

func TestWhatFieldsHoldIsNeverShown(t *testing.T) {
	t.Parallel()
	p, ctx := newPage(t), t.Context()
	shown := []string{p.show(`<form><input id=pw type=password value=hunter2024><input id=memo aria-label=Memo value="Use ` + card + `">
		<textarea id=pem>` + keyBlock + `</textarea><textarea id=seed aria-label="Seed phrase">apple banana cherry</textarea>
		<button type=button onclick="pw.type = 'text'; memo.value = '5'.repeat(12) + 4444">Show</button></form><div id=host hidden></div>`)}
	for _, id := range []string{"#pw", "#memo", "#pem", "#seed"} {
		text, _ := p.Text(ctx, at(id))
		value, _ := p.Value(ctx, at(id))
		html, _ := p.HTML(ctx, at(id))
		shown = append(shown, text, value, html)
	}
	html, _ := p.Content(ctx)
	all := strings.Join(append(shown, html, p.did(p.click(at("button"))).Changes, p.text()), "\n")
	p.lacks(all, "hunter2024", "4242", "5555", keyLine, "banana")
	p.holds(all, "Use [hidden]")

	p.js(`host.attachShadow({ mode: 'open' }).innerHTML = '<input type=password value=in-the-shadow>'; 0`)
	p.FindSecrets(ctx, time.Now())
	for _, secret := range []string{"hunter2024", card, "4242424242424242", keyLine, "in-the-shadow"} {
		if !slices.Contains(p.Secrets(), secret) {
			t.Errorf("%q is not among %q", secret, p.Secrets())
		}
	}
}

func TestAFieldIsFoundWhereverItAppearsBetweenTwoSearches(t *testing.T) {
	p := newPage(t, sightOfTheLoad)
	p.show(`<div id=host></div>`)
	for _, step := range []struct{ script, secret string }{
		{`host.attachShadow({mode: 'open'}).innerHTML = '<input type=password value=first-word>'`, "first-word"},
		{`host.shadowRoot.innerHTML = '<input type=password value=second-word>'`, "second-word"},
		{`host.shadowRoot.firstChild.value = 'third-word'`, "third-word"},
		{`host.shadowRoot.append(Object.assign(document.createElement('input'), {type: 'password', value: 'added-alone'}))`, "added-alone"},
		{`host.shadowRoot.append(Object.assign(document.createElement('input'), {type: 'hidden', value: 'retyped'}))`, ""},
		{`host.shadowRoot.lastChild.type = 'password'`, "retyped"},
		{`document.body.appendChild(document.createElement('p')).setHTMLUnsafe('<span><template shadowrootmode=open><input type=password value=declared></template></span>')`, "declared"},
		{`document.body.insertAdjacentHTML('beforeend', '<i></i>'.repeat(600) + '<p contenteditable aria-label=Password>after-many</p>')`, "after-many"},
		{`document.body.insertAdjacentHTML('beforeend', '<p id=late aria-label=Password>made-editable</p>')`, ""},
		{`late.contentEditable = true`, "made-editable"},
		{`new Promise(done => document.body.append(window.inner = Object.assign(document.createElement('iframe'), {onload: () => done(), srcdoc: '<input type=password value=in-a-frame>'})))`, "in-a-frame"},
		{`new Promise(done => { inner.onload = () => done(); inner.contentWindow.location = '` + p.site.Page("/framed", "<input type=password value=its-next-page><p>") + `' })`, "its-next-page"},
		{`inner.contentDocument.querySelector('p').attachShadow({mode: 'open'}).innerHTML = '<input type=password value=framed-shadow>'`, "framed-shadow"},
	} {
		p.FindSecrets(p.Context(), time.Now())
		p.js(step.script)
		p.FindSecrets(p.Context(), time.Now())
		p.holds(strings.Join(p.Secrets(), " "), step.secret)
	}
}

func TestAScriptCannotReadASecretUnnoticed(t *testing.T) {
	t.Parallel()
	p := newPage(t, sightOfTheLoad)
	p.show(`<input id=pw type=password>`)
	for secret, script := range map[string]string{
		"filled-at-once":  `pw.value = 'filled-at-once'`,
		"filled-later":    `new Promise(done => setTimeout(() => done(pw.value = 'filled-later'), 30))`,
		"after-an-await":  `await new Promise(done => setTimeout(done, 30)); pw.value = 'after-an-await'`,
		"before-an-error": `throw pw.value = 'before-an-error'`,
	} {
		_, _ = p.Evaluate(p.Context(), script)
		p.holds(strings.Join(p.Secrets(), " "), secret)
	}
	// The page fills the field between two calls, and the script empties it.
	for _, next := range []string{"", "/next"} {
		secret, filled := "emptied"+next, p.site.Origin+"/filled"+next
		if next != "" {
			p.js(`location = '` + p.site.Page(next, `<input id=pw type=password><script>pw.value = '`+secret+`'; fetch('`+filled+`')</script>`) + `'; 0`)
		} else {
			p.js(`setTimeout(() => { pw.value = '` + secret + `'; fetch('` + filled + `') }, 100); 0`)
		}
		browsertest.Eventually(t, "the field is filled", func() bool { return slices.Contains(p.site.Hits(), "127.0.0.1/filled"+next) })
		p.expect(`[pw.value, pw.value = ''][0]`, `"`+secret+`"`)
		p.holds(strings.Join(p.Secrets(), " "), secret)
	}
}
