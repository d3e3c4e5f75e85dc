package browser_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"abrowse/browser"
)

func answering(accept bool, text *string) deed {
	return func(ctx context.Context, p *page) (browser.Outcome, error) { return p.AnswerDialog(ctx, accept, text) }
}

func TestDialogsNeverHangACall(t *testing.T) {
	const asks = `<button onclick="log.push(confirm('Sure?')); this.after('Done')">Go</button>`
	click, accept := clicking("button"), answering(true, nil)
	runTrials(t, []trial{
		{name: "alerts", html: `<button onclick="alert('One'); alert('Two'); this.after('Done')">Go</button>`, do: click, says: []string{"One", "Two", "Done"}},
		{name: "accepted", html: asks, do: inOrder(click, accept), want: "[true]", says: []string{"Done"}},
		{name: "dismissed", html: asks, do: inOrder(click, answering(false, nil)), want: "[false]"},
		{name: "a late prompt", html: `<button onclick="setTimeout(() => log.push(prompt('Name?', 'Kim')), 80)">Go</button>`, do: inOrder(click, answering(true, new("Zoë"))), want: `["Zoë"]`},
		{name: "one after another", html: `<button onclick="log.push(confirm('A?'), prompt('B?', 'b'))">Go</button>`, do: inOrder(click, accept, accept), want: `[true,"b"]`},
		{name: "as the button goes down", html: `<button onmousedown="log.push(confirm('Sure?'))">Go</button>`, do: inOrder(click, accept), want: "[true]"},
		{name: "from a list", html: `<select onchange="log.push(confirm('Sure?'))"><option>A<option>B</select>`, do: inOrder(choosing("select", "B"), accept), want: "[true]"},
		{name: "from a checkbox", html: `<input type=checkbox onclick="log.push(confirm('Sure?'))">`, do: inOrder(checking("input", true), accept), want: "[true]"},
		{name: "from a frame of another site", html: frame("{elsewhere}", "", `<button onclick="this.after('Answer ' + confirm('Sure?'))">Go</button>`),
			do: inOrder(clicking(`@"Go"`), accept), says: []string{"Answer true"}},
		{name: "another action meanwhile", html: asks, want: "[false]", do: inOrder(click, func(ctx context.Context, p *page) (browser.Outcome, error) {
			p.holds(p.refused(browser.CodeDialogOpen)(click(ctx, p)).PageText, "Sure?")
			return p.AnswerDialog(ctx, false, nil)
		})},
		{name: "none is open", html: asks, do: accept, code: browser.CodeNoDialog},
	}, heldDialogs)
}

func TestAPopupIsReportedAndCanBeUsed(t *testing.T) {
	t.Parallel()
	p := newPage(t, popups)
	p.site.Page("/sign-in", `<title>Sign in</title><button onclick="opener.out.append('Signed in'); window.close()">Allow</button>`)
	p.show(`<button onclick="setTimeout(() => window.open('/sign-in', '', 'popup'), 50)">Open</button><a href=/sign-in target=_blank>Link</a><p id=out></p>`)
	opens := func(target string) (home, opened string) {
		outcome := p.did(p.click(at(target)))
		if len(outcome.NewTabs) != 1 || outcome.NewTabs[0].URL != p.site.Origin+"/sign-in" {
			t.Fatalf("new tabs: %+v", outcome.NewTabs)
		}
		return outcome.Tab, outcome.NewTabs[0].ID
	}
	_, linked := opens("a")
	if _, _, err := p.CloseTab(t.Context(), linked); err != nil {
		t.Fatal(err)
	}
	home, popup := opens("button")
	p.did(p.click(p.ref(p.did(p.SwitchTab(t.Context(), popup)).Changes, "Allow")))
	p.holds(p.did(p.SwitchTab(t.Context(), home)).Changes, "Signed in")
}

func TestUploadsAndDownloads(t *testing.T) {
	file := filepath.Join(t.TempDir(), "tax return é.txt")
	if err := os.WriteFile(file, []byte("figures"), 0o600); err != nil {
		t.Fatal(err)
	}
	uploading := func(target string, paths ...string) deed {
		return func(ctx context.Context, p *page) (browser.Outcome, error) {
			return p.Upload(ctx, p.aimed(target), paths...)
		}
	}
	downloading := func(ctx context.Context, p *page) (browser.Outcome, error) {
		download, outcome, err := p.Download(ctx, at("a"))
		content, _ := os.ReadFile(download.Path)
		outcome.Changes = "/" + filepath.Base(download.Path) + " holds " + string(content)
		return outcome, err
	}
	const input, name = `<input id=f type=file hidden onchange="log.push(files[0].name)">`, `["tax return é.txt"]`
	runTrials(t, []trial{
		{name: "to a hidden input's label", html: `<label>Attach` + input + `</label>`, do: uploading(`@"Attach"`, file), want: name},
		{name: "through a picker that opens late", html: input + `<button onclick="setTimeout(() => f.click(), 50)">Attach</button>`, do: uploading("button", file), want: name},
		{name: "through an input that is never in the page", do: uploading("button", file), want: name,
			html: `<button onclick="Object.assign(document.createElement('input'), {type: 'file', onchange() { log.push(this.files[0].name) }}).click()">Attach</button>`},
		{name: "in a frame of another site", html: frame("{elsewhere}", "", `<input type=file aria-label=Scan>`), do: uploading(`@"Scan"`, file), says: []string{"tax return"}},
		{name: "two where one is taken", html: input, do: uploading("#f", file, file), code: browser.CodeBadValue},
		{name: "a missing file", html: input, do: uploading("#f", file+"x"), code: browser.CodeInvalidInput},
		{name: "a folder", html: input, do: uploading("#f", filepath.Dir(file)), code: browser.CodeInvalidInput},
		{name: "to a plain button", html: `<button>Attach</button>`, do: uploading("button", file), code: browser.CodeNoEffect},
		{name: "a download", html: `<a href="/late?ms=50&text=rows" download=report.txt>Get</a>`, do: downloading, says: []string{"/report.txt holds rows"}},
		{name: "a download with a path for a name", html: `<a href="data:text/plain,x" download="../../.profile.txt">Get</a>`, do: downloading, says: []string{"profile.txt holds x"}, omits: []string{"/."}},
	}, devTools)
}

func TestAPopupIsReportedWithItsAddressHoweverSlowOrBlank(t *testing.T) {
	t.Parallel()
	p := newPage(t, popups)
	p.show(`<button id=slow onclick="window.open('/late?ms=700&text=Here')">Slow</button><button id=blank onclick="window.open('')">Blank</button>`)
	for target, want := range map[string]string{"#slow": p.site.Origin + "/late?ms=700&text=Here", "#blank": "about:blank"} {
		if outcome := p.did(p.click(at(target))); len(outcome.NewTabs) != 1 || outcome.NewTabs[0].URL != want || !outcome.Settled() {
			t.Errorf("%s: new tabs %+v, pending %q", target, outcome.NewTabs, outcome.Pending)
		}
	}
}
