package browser_test

import (
	"context"
	"testing"

	"abrowse/browser"
)

const payButton = `<button style="margin: 70px 0 0 200px" onclick="this.after('Paid')">Pay</button>`

func TestActionsReachIntoFrames(t *testing.T) {
	var trials []trial
	for _, site := range []string{"{here}", "{elsewhere}"} {
		for _, each := range [][2]string{
			{"far down", gap + frame(site, "", gap+payButton+gap) + gap},
			{"with a border and padding", frame(site, "border: 30px solid; padding: 40px", payButton)},
			{"scaled unevenly", frame(site, "transform: scale(1.5, .5); margin: 100px", payButton)},
			{"in a turned box", `<div style="rotate: 120deg; width: 300px; margin: 200px">` + frame(site, "scale: -1 1", payButton) + `</div>`},
			{"zoomed", frame(site, "zoom: 1.6; border: 20px solid", payButton)},
			{"tall, in a scroller", `<div style="height: 200px; overflow: auto">` + frame(site, "height: 6400px", gap+payButton) + `</div>`},
			{"nested", gap + frame(site, "width: 500px; height: 300px; scale: .8", gap+frame("{here}", "", payButton))},
		} {
			trials = append(trials, trial{name: site + " " + each[0], html: each[1], do: clicking(`@"Pay"`), says: []string{"Paid"}})
		}
		trials = append(trials, trial{name: site + " covered", html: frame(site, "", payButton) + `<div id=veil style="position: fixed; inset: 0"></div>`,
			do: clicking(`@"Pay"`), code: browser.CodeCovered, says: []string{"veil"}})
	}
	runTrials(t, trials)
}

func TestAFrameFromAnotherSiteIsPartOfThePage(t *testing.T) {
	form := `<h1>Shop</h1>` + frame("{elsewhere}", "", `<h2>Delivery</h2><label>City <input></label><select><option>Post<option>Courier</select>`+payButton) + `<p>Thanks</p>`
	text := func(read func(context.Context, *page) (string, error)) deed {
		return func(ctx context.Context, p *page) (outcome browser.Outcome, err error) {
			outcome.Changes, err = read(ctx, p)
			return outcome, err
		}
	}
	runTrials(t, []trial{
		{name: "fill", html: form, do: filling(`@"City"`, "Oslo"), says: []string{"Oslo"}},
		{name: "type", html: form, do: typing(`@"City"`, "Oslo"), says: []string{"Oslo"}},
		{name: "select", html: form, do: choosing("iframe >>> select", "courier"), says: []string{"Courier"}},
		{name: "a match there is named, and not acted on", html: form, do: clicking("text=Pay"), code: browser.CodeNotFound, says: []string{`button "Pay" [ref=`}},
		{name: "click through the frame's selector", html: `<button>Decoy</button>` + form, do: clicking("iframe >>> button"), says: []string{"Paid"}},
		{name: "get text", html: form, says: []string{"Delivery"}, do: text(func(ctx context.Context, p *page) (string, error) { return p.Text(ctx, at("iframe >>> h2")) })},
		{name: "wait for text", html: form, do: text(func(ctx context.Context, p *page) (string, error) { return "", p.WaitForText(ctx, "delivery") })},
		{name: "read", html: form, says: []string{"# Shop\n\n## Delivery", "Pay\n\nThanks"}, do: text(func(ctx context.Context, p *page) (string, error) { return p.Read(ctx) })},
		{name: "a change that the outer page asks for", says: []string{"Total 40"}, do: clicking("#add"),
			html: `<button id=add onclick="frames[0].postMessage(40, '*')">Add</button>` + frame("{elsewhere}", "", `<p id=sum>Empty</p><script>onmessage = e => sum.textContent = 'Total ' + e.data</script>`)},
		{name: "scroll", html: frame("{elsewhere}", "", gap), says: []string{"moved 100"}, do: scrolling("iframe", 0, 100)},
		{name: "an on-screen keyboard", html: frame("{elsewhere}", "", keyboard(`<button>$</button>`, "")), do: tapping("bad", true), says: []string{"bad!"}},
		{name: "a link inside it", html: frame("{elsewhere}", "", `<a href="/late?ms=100&text=Arrived">Next</a>`), do: clicking(`@"Next"`), says: []string{"Arrived"}},
	})
}
