package site

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// words returns filler text, the same for the same seed.
func words(seed, count int) string {
	vocabulary := strings.Fields(`river stone market window letter garden engine harbour signal winter copper
		meadow ladder and the of under with carries holds opens follows quiet narrow early distant`)
	random := rand.New(rand.NewPCG(uint64(seed), uint64(count)))
	chosen := make([]string, count)
	for i := range chosen {
		chosen[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	return strings.Join(chosen, " ")
}

func repeat(count int, part func(n int) string) string {
	var page strings.Builder
	for n := range count {
		page.WriteString(part(n))
	}
	return page.String()
}

// sections returns part of an article, at 14 elements a section.
func sections(first, count int) string {
	return repeat(count, func(n int) string {
		n += first
		return fmt.Sprintf(`<section><h2>Section %d</h2><p>%s <a href="#s%[1]d">%[3]s</a> %s <em>%s</em>.</p>`+
			`<p>%s <code>item_%[1]d</code> %[7]s <strong>%s</strong>.</p><ul><li>%s</li><li>%s</li><li><a href="#n%[1]d">Note %[1]d</a></li></ul>`+
			`<blockquote>%[11]s</blockquote></section>`,
			n, words(n, 14), words(n, 2), words(n, 9), words(n, 3), words(n, 12), words(n, 8), words(n, 1), words(n, 4), words(n, 5), words(n, 10))
	})
}

func table() string {
	return `<table><thead><tr><th>Order<th>Item<th>Total<th>Action</thead><tbody>` + repeat(5000, func(n int) string {
		return fmt.Sprintf(`<tr><td>%d<td>%s<td>%d.%02d<td><button>Edit</button>`, 10000+n, words(n, 2), n*37%900, n%100)
	}) + `</tbody></table>`
}

// nested is an app whose every card lies under 45 wrappers.
func nested() string {
	return repeat(200, func(n int) string {
		return strings.Repeat(`<div style="display:flex;flex-direction:column">`, 45) +
			fmt.Sprintf(`<h3>Card %d</h3><span>%s</span><label><input type="checkbox"> Done</label><button>Open %[1]d</button>`, n, words(n, 8)) +
			strings.Repeat(`</div>`, 45)
	})
}

func shadow() string {
	return repeat(1000, func(n int) string {
		return fmt.Sprintf(`<x-card><template shadowrootmode="open"><h3><slot></slot></h3><p>%s</p>`+
			`<x-button><template shadowrootmode="open"><button>Open %d</button></template></x-button></template>Card %[2]d</x-card>`, words(n, 8), n)
	})
}

// frames has 20 frames. Every fourth is from another site, so in another process.
func frames() string {
	return `<script>
	for (let n = 0; n < 20; n++) {
		const host = n % 4 ? location.host : "localhost:" + location.port;
		document.write('<iframe title="Frame ' + n + '" src="http://' + host + '/frame/' + n + '"></iframe>');
	}</script>`
}

// restless has a spinner, a clock on every frame, a feed and a polling request.
func restless() string {
	return `<style>@keyframes spin { to { rotate: 1turn } }</style>
	<div style="width:20px;height:20px;background:teal;animation:spin 1s linear infinite"></div>
	<p id="clock"></p><ul id="feed"></ul><script>
	(function tick() { clock.textContent = Date.now(); requestAnimationFrame(tick); })();
	let serial = 0;
	setInterval(() => {
		feed.append(Object.assign(document.createElement("li"), { textContent: "Event " + ++serial }));
		if (feed.children.length > 5) feed.firstChild.remove();
	}, 100);
	(async () => { for (;;) await fetch("/delay/250"); })();
	</script>` + sections(0, 200)
}
