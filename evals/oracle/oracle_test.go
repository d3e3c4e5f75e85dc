package oracle

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/evals/rig"
	"abrowse/evals/site"
)

// pages maps each page to a selector for what is pressed first, if anything.
var pages = [][2]string{
	{"/docs/index.html"}, {"/docs/library/json.html"}, {"/docs/library/string.html"}, {"/docs/tutorial/introduction.html"},
	{"/docs/py-modindex.html"}, {"/docs/genindex-Q.html"},
	{"/ui/mui-form"}, {"/ui/mui-table"}, {"/ui/mui-panels"}, {"/ui/mui-panels", "[role=tab]:last-of-type"}, {"/ui/radix"},
	{"/ui/react-select"}, {"/ui/shoelace"}, {"/ui/tiptap"}, {"/ui/quill"}, {"/ui/lexical"}, {"/ui/codemirror"}, {"/ui/imask"},
	{"/ui/datepicker", "#arrival"}, {"/ui/virtual-list"}, {"/ui/dnd-kit"}, {"/ui/simple-keyboard"},
	{"/pages/tasks/checkout.html"}, {"/pages/tasks/todo.html"}, {"/pages/names.html"},
}

// prepare presses an element, and waits until the page has stood still for some frames.
const prepare = `(async (selector) => {
	const rest = async () => {
		for (let calm = 0, last; calm < 4; ) {
			await new Promise(requestAnimationFrame);
			const now = document.body.innerHTML;
			calm = now === last && !document.querySelector("#app:empty") ? calm + 1 : 0;
			last = now;
		}
	};
	await rest();
	if (selector) document.querySelector(selector).click(), await rest();
})(%q)`

func TestSnapshotsAgreeWithChromium(t *testing.T) {
	root, err := rig.Root()
	check(t, err)
	if _, err := os.Stat(root + "/evals/ui/dist"); err != nil {
		t.Skip("the UI pages are not built: run `make evals-pages`")
	}
	server := site.Serve(root)
	defer server.Close()
	home, err := rig.NewHome()
	check(t, err)
	t.Cleanup(func() { check(t, home.Remove()) })
	witness := startWitness(t, home)
	session := chromium.Launch(chromium.Options{Executable: home.Browser}, browser.Settings{MaxOutput: browser.None})
	defer func() { check(t, session.Close(context.Background())) }()

	for _, page := range pages {
		t.Run(page[0][1:], func(t *testing.T) {
			if _, err := os.Stat(site.Manual); err != nil && strings.HasPrefix(page[0], "/docs/") {
				t.Skip("Debian's python3.11-doc is not installed")
			}
			url, script := server.URL+page[0], fmt.Sprintf(prepare, page[1])
			_, err := session.Open(t.Context(), url)
			check(t, err)
			_, err = session.Evaluate(t.Context(), script)
			check(t, err)
			snapshot, err := session.Snapshot(t.Context(), browser.SnapshotOptions{})
			check(t, err)

			lines, nodes := parse(t, snapshot.Text), witness.tree(t, url, script).all()
			compareText(t, nodes, lines)
			compareControls(t, nodes, lines)
			compareRows(t, nodes, lines)
			if t.Failed() && len(lines) < 200 {
				t.Log("\n" + snapshot.Text)
			}
		})
	}
}

type line struct {
	depth            int
	role, name, text string
}

func parse(t *testing.T, snapshot string) (lines []line) {
	pattern := regexp.MustCompile(`^( *)- (\w+)(?: ("(?:[^"\\]|\\.)*"))?(?: \[(?:"(?:[^"\\]|\\.)*"|[^\]"])*\])?(?:: (.*))?$`)
	for text := range strings.SplitSeq(snapshot, "\n") {
		match := pattern.FindStringSubmatch(text)
		if match == nil {
			t.Fatalf("not a snapshot line: %q", text)
		}
		parsed := line{depth: len(match[1]), role: match[2], text: match[4]}
		if match[3] != "" {
			check(t, json.Unmarshal([]byte(match[3]), &parsed.name))
		}
		lines = append(lines, parsed)
	}
	return lines
}

var layout = strings.NewReplacer(`\n`, "", "|", "")

// letters drops what depends on layout alone: spaces, line breaks, cell borders, and capitals from a style.
func letters(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(layout.Replace(text)), ""))
}

func wordsOf(lines []line) string {
	var words strings.Builder
	for _, l := range lines {
		words.WriteString(letters(l.name) + letters(l.text))
	}
	return words.String()
}

func textsOf(nodes []*node) (texts []string) {
	for _, n := range nodes {
		if text := letters(n.Name.Text); n.Role.Text == "StaticText" && text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// compareControls wants 99% of each page's interactive nodes, with the same role and name.
func compareControls(t *testing.T, nodes []*node, lines []line) {
	interactive := strings.Fields(`button link textbox searchbox combobox listbox option checkbox radio switch slider spinbutton
		tab menuitem menuitemcheckbox menuitemradio treeitem`)
	key := func(role, name string) string {
		return fmt.Sprintf("%s %q", role, strings.Join(strings.Fields(name), " "))
	}
	shown := map[string]int{}
	for _, l := range lines {
		shown[key(l.role, l.name)]++
	}
	var total int
	var missing []string
	for _, n := range nodes {
		role := strings.Replace(n.Role.Text, "DisclosureTriangle", "button", 1)
		if !slices.Contains(interactive, role) {
			continue
		}
		total++
		wanted := key(role, n.Name.Text)
		if shown[wanted]--; shown[wanted] < 0 {
			missing = append(missing, wanted)
		}
	}
	t.Logf("%d of %d interactive nodes %v", total-len(missing), total, missing)
	if len(missing)*100 > total {
		t.Fail()
	}
}

// compareText wants every text as often as the page has it. A short one can
// recur by chance, so only a longer one is checked for standing too often.
func compareText(t *testing.T, nodes []*node, lines []line) {
	const distinctive = 7
	texts := textsOf(nodes)
	if len(texts) == 0 {
		t.Fatal("Chromium shows no text")
	}
	var unseen strings.Builder
	counts := map[string]int{}
	for _, text := range texts {
		counts[text]++
	}
	for _, n := range nodes {
		if n.Name.fromAttribute() {
			unseen.WriteString(letters(n.Name.Text) + "\n")
		}
	}
	page, snapshot := strings.Join(texts, "")+"\n"+unseen.String(), wordsOf(lines)
	for text, least := range counts {
		if got := strings.Count(snapshot, text); got < least {
			t.Errorf("lost: %q stands %d times, and %d in the page", text, got, least)
		} else if len(text) >= distinctive && got > strings.Count(page, text) {
			t.Errorf("repeated: %q stands %d times, and %d in the page", text, got, strings.Count(page, text))
		}
	}
}

// compareRows wants each of Chromium's rows, in order, with all its text on or under one row line.
func compareRows(t *testing.T, nodes []*node, lines []line) {
	var rows []string
	for i, l := range lines {
		if l.role == "row" {
			end := i + 1
			for end < len(lines) && lines[end].depth > l.depth {
				end++
			}
			rows = append(rows, wordsOf(lines[i:end]))
		}
	}
	for _, n := range nodes {
		if n.Role.Text != "row" {
			continue
		}
		texts := textsOf(n.all())
		at := slices.IndexFunc(rows, func(row string) bool {
			return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(row, text) })
		})
		if len(texts) > 0 && at < 0 {
			t.Errorf("no row holds %q", texts)
		} else if len(texts) > 0 {
			rows = rows[at+1:]
		}
	}
}
