package browser_test

import (
	"strings"
	"testing"
)

func TestChangesSayWhatAPersonWouldNotice(t *testing.T) {
	row := func(name string) string {
		return `<tr><td><input type=checkbox aria-label=Pick><td>` + name + `<td><button onclick="closest('tr').remove(); more()">Drop</button>`
	}
	does := func(name, html, script string, says []string, omits ...string) trial {
		return trial{name: name, html: html + `<button id=go onclick="` + script + `">Go</button>`, do: clicking("#go"), says: says, omits: omits}
	}
	runTrials(t, []trial{
		{name: "one row goes and another comes", do: clicking("button"), says: []string{"- row\n", "text: Di", "Gone:", "text: Ada"}, omits: []string{"Bo", "Cy"},
			html: `<table id=rows>` + row("Ada") + row("Bo") + row("Cy") + "</table><script>const more = () => rows.tBodies[0].insertAdjacentHTML('beforeend', `" + row("Di") + "`)</script>"},
		does("a closed menu is one line", `<ul id=m role=menu>`+strings.Repeat("<li role=menuitem>Item", 5)+`</ul>`, "m.remove()", []string{"Gone:\n- menu"}, "Item"),
		does("a page behind a dialog has not gone", `<main id=app><input type=checkbox aria-label=News style="opacity: 0"></main>`, "app.ariaHidden = true", nil, "News"),
		does("text drawn anew", `<p id=p>Same</p><p id=q>Old</p>`, "p.innerHTML = 'Same'; q.innerHTML = 'New'", []string{"New"}, "Same", "Gone"),
		does("a sort", `<ul id=l><li>A<li>B<li>C</ul>`, "l.append(l.firstChild)", []string{"B\n- text: C\n- text: A"}),
		does("a value that a script sets", `<input id=f aria-label=Total>`, "f.value = 42", []string{": 42"}),
		does("a field that the browser rejects", `<form id=f><input required aria-label=Name></form>`, "f.requestSubmit()", []string{"invalid"}),
		does("a toast that is gone again", `<p id=t role=status></p>`, "t.textContent = 'Could not save'; setTimeout(() => t.textContent = '', 300)", []string{"Could not save"}),
		does("inside a new shadow root", `<div id=h></div>`, "const r = h.attachShadow({mode: 'open'}); requestAnimationFrame(() => r.innerHTML = '<p>Inside</p>')", []string{"Inside"}),
		does("a view transition", `<p id=p>Old</p>`, "document.startViewTransition(() => p.textContent = 'New')", []string{"New"}).needing(viewTransitions),
		does("work in a worker", `<p id=p></p><script>const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = () => setTimeout(() => postMessage(7), 100)'])))
			worker.onmessage = e => p.append('Result ' + e.data)</script>`, "worker.postMessage(0)", []string{"Result 7"}),
		does("a record in a database", `<p id=p></p>`, "indexedDB.open('notes').onsuccess = () => p.append('Stored')", []string{"Stored"}),
		does("a module that is loaded on demand", `<p id=p></p>`, "import('/late?ms=150').catch(() => p.append('Failed'))", []string{"Failed"}).needing(devTools),
		does("a frame that has to load", `<p id=p></p>`, "p.innerHTML = '<iframe src=/late?ms=150&amp;text=Framed></iframe>'", []string{"Framed"}),
		does("a smooth scroll that brings something out", `<p id=p style="margin-top: 1000px">End</p><script>new IntersectionObserver(([e]) => e.isIntersecting && p.append(' reached')).observe(p); scrollTo(0, 0)</script><style>#go { position: fixed; top: 0 }</style>`,
			"p.scrollIntoView({behavior: 'smooth'})", []string{"reached"}),
	})
}
