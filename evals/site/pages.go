package site

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// What is added to every Page, so that a result can be checked. Each click on
// the button raises window.clicks and shows "Count N".
const (
	Counter  = "Add one"
	LastLine = "This is the last line"
)

// A Page is one that the benchmark measures on.
type Page struct {
	Name string
	// Elements is its rough size, frames and shadow roots included.
	Elements int
	// Restless says that it never stops changing.
	Restless bool

	manual   string
	generate func() string
}

// Pages lists the benchmark's pages.
func Pages() []Page {
	return []Page{
		{Name: "small", Elements: 50, generate: func() string { return sections(0, 3) }},
		{Name: "docs-2500", Elements: 2500, manual: "library/json.html"},
		{Name: "docs-10000", Elements: 10000, manual: "library/datetime.html"},
		{Name: "docs-35000", Elements: 35000, manual: "genindex-all.html"},
		{Name: "article", Elements: 2800, generate: func() string { return sections(0, 200) }},
		{Name: "article-x10", Elements: 28000, generate: func() string { return sections(0, 2000) }},
		{Name: "table", Elements: 25000, generate: table},
		{Name: "nested", Elements: 10000, generate: nested},
		{Name: "shadow", Elements: 6000, generate: shadow},
		{Name: "frames", Elements: 2900, generate: frames},
		{Name: "restless", Elements: 2900, Restless: true, generate: restless},
	}
}

func servePage(w http.ResponseWriter, r *http.Request) {
	pages := Pages()
	index := slices.IndexFunc(pages, func(p Page) bool { return p.Name == r.PathValue("name") })
	if index < 0 {
		http.NotFound(w, r)
		return
	}
	page, err := pages[index].html()
	if err != nil {
		http.Error(w, "Install Debian's python3.11-doc: "+err.Error(), http.StatusNotFound)
		return
	}
	counter := `<script>window.clicks = 0</script><p><button onclick="nextElementSibling.textContent = 'Count ' + ++clicks">` +
		Counter + `</button> <span>Count 0</span></p>`
	send(w, strings.NewReplacer("<body>", "<body>"+counter, "</body>", "<p>"+LastLine+"</p></body>").Replace(page))
}

func (p Page) html() (string, error) {
	if p.generate != nil {
		return document(p.Name, p.generate()), nil
	}
	page, err := os.ReadFile(filepath.Join(Manual, p.manual))
	return strings.Replace(string(page), "<head>", `<head><base href="/docs/`+p.manual+`">`, 1), err
}
