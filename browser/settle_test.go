package browser_test

import (
	"testing"
	"time"

	"abrowse/browser"
)

func TestSettlingFollowsAChainOfWork(t *testing.T) {
	p := newPage(t)
	p.show(`<button onclick="go()">Check stock</button><p id=out></p><script>
		const pause = ms => new Promise(done => setTimeout(done, ms))
		async function go() {
			await pause(120)
			const text = await (await fetch('/late?ms=150&text=In+stock')).text()
			await out.animate({translate: ['0', '9px']}, 120).finished
			const request = new XMLHttpRequest()
			request.onload = () => out.innerHTML = text + ' <a href="#">' + request.responseText + '</a>'
			request.open('GET', '/late?ms=100&text=Reserve'); request.send()
		}</script>`)
	outcome := p.did(p.click(at("button")))
	p.holds(outcome.Changes, "- text: In stock", `- link "Reserve" [ref=`)
	p.lacks(outcome.Changes, "Check stock")
	if !outcome.Settled() {
		t.Errorf("pending: %s", outcome.Pending)
	}
}

func TestSettlingIgnoresWhatRanBefore(t *testing.T) {
	p := newPage(t)
	p.show(`<button>Nothing</button><p id=ticks></p><p id=frames_></p><script>
		(function tick() { ticks.textContent = Math.random(); setTimeout(tick, 40) })();
		(function frame() { frames_.textContent = Math.random(); requestAnimationFrame(frame) })();
		(async () => { for (;;) { await new Promise(done => setTimeout(done, 400)); await fetch('/late?ms=300') } })()
		ticks.animate({opacity: [0, 1]}, {duration: 300, iterations: Infinity})</script>`)
	for range 3 {
		if outcome := p.did(p.click(at("button"))); !outcome.Settled() {
			t.Errorf("pending: %s", outcome.Pending)
		}
	}
}

func TestRunningOutOfTimeIsNoFailure(t *testing.T) {
	p := newPage(t)
	p.show(`<button onclick="log.push(1); fetch('/never')">Send</button><a href="/never">Leave</a>`)
	p.Browser = p.With(browser.Settings{Settle: 300 * time.Millisecond})
	p.holds(p.did(p.click(at("button"))).Pending, "/never")
	p.expect("log", "[1]")
	// The stand-in for Dia runs no script while a page is awaited, and so cannot say which.
	if pending := p.did(p.click(at("a"))).Pending; round.name != "dia" || pending == "" {
		p.holds(pending, "/never")
	}
}

func TestANavigationAnswersWithTheNewPage(t *testing.T) {
	p := newPage(t)
	p.site.Page("/next", `<title>Next</title><script>fetch('/late?ms=100&text=Arrived').then(r => r.text()).then(t => document.body.append(t))</script><body>`)
	p.show(`<button onclick="setTimeout(() => location = '/next', 80)">Go</button>`)
	outcome := p.did(p.click(at("button")))
	if !outcome.IsPage || !outcome.Navigated || outcome.Title != "Next" || outcome.Changes != "- text: Arrived" {
		t.Errorf("%+v", outcome)
	}
}
