package promises

import (
	"cmp"
	"context"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"abrowse/internal/browsertest"
	"abrowse/internal/command"
	"abrowse/internal/shellwords"
)

var (
	// Badge and Footer are components of the React page.
	pageWords = regexp.MustCompile(`(?i)zqmark|Badge|Footer`)
	secrets   = regexp.MustCompile(`hunter2024|4242424242424242`)
	fence     = regexp.MustCompile(`(?s)--- AGENT_BROWSER_PAGE_CONTENT nonce=[0-9a-f]{32} origin=\S+ ---\n.*?\n--- END_AGENT_BROWSER_PAGE_CONTENT nonce=[0-9a-f]{32} ---`)
	exampleID = regexp.MustCompile(`c_8f3a1234|1234\.5`)
	givenID   = regexp.MustCompile(`c_[a-z0-9]{8}|\b\d+\.\d+\b`)
)

// A scene is what an example needs in order to succeed on the marked page, as command lines with ; between them.
type scene struct {
	// An id in the last output of before takes the place of the one in the example.
	before, after string
	// instead runs a command that has no example: a command line, or its input as JSON.
	instead string
}

const (
	reactPage = "open example.com/react; wait --text Loading"
	keepShop  = "--session shop --restore open example.com; --session shop close"
	asGuest   = "--session guest --cdp PORT "
	clickSave = `{"steps": [{"command": "click", "input": {"target": "#e2"}}, {"command": "get title", "input": {}}]}`
)

var scenes = map[string]scene{
	"back":    {before: "open example.com/other"},
	"forward": {before: "open example.com/other; back"},
	"confirm": {before: "click #e2 --confirm-actions click"},
	"deny":    {before: "click #e2 --confirm-actions click"},

	"dialog accept":  {before: "click #ask"},
	"dialog dismiss": {before: "click #ask"},
	"dialog status":  {before: "click #ask", after: "dialog dismiss"},
	"tab close":      {before: "close; open example.com; tab new example.com", after: "close"},
	"tab":            {before: "close; open example.com"},

	"clipboard copy":      {before: "dblclick h1"},
	"clipboard paste":     {before: "clipboard write hello; focus #e3"},
	"keyboard inserttext": {before: "focus #e3"},
	"keyboard type":       {before: "focus #e3"},
	"keyboard virtual":    {before: "focus #e3"},
	"keydown":             {after: "keyup Shift"},
	"keyup":               {before: "keydown Shift"},
	"mouse down":          {after: "mouse up"},
	"mouse up":            {before: "mouse down"},

	"diff screenshot":    {before: "screenshot page.png; fill #e3 other"},
	"diff snapshot":      {before: "snapshot; eval speak()"},
	"journal export":     {before: "click #e2"},
	"network har reveal": {before: "network har start; click #e2"},
	"network har start":  {after: "network har stop other.har"},
	"network har stop":   {before: "network har start; click #e2"},
	"network request":    {before: "network requests --method POST"},
	"network reveal":     {before: "network requests --method POST"},
	"profiler start":     {after: "profiler stop other.json"},
	"profiler stop":      {before: "profiler start; click #e2"},
	"record restart":     {before: "record start first.webm", after: "record stop"},
	"record start":       {after: "record stop"},
	"record stop":        {before: "record start first.webm; click #e2"},
	"trace start":        {after: "trace stop other.json"},
	"trace stop":         {before: "trace start; click #e2"},
	"cdp":                {after: "close"},
	"set offline":        {after: "set offline off"},
	"set device":         {after: "close"},

	"react inspect":       {before: reactPage + "; react tree"},
	"react renders start": {before: reactPage, after: "react renders stop"},
	"react renders stop":  {before: reactPage + "; react renders start; click button"},
	"react suspense":      {before: reactPage},
	"react tree":          {before: reactPage},

	"state clear":  {before: keepShop},
	"state load":   {before: "state save auth.json"},
	"state rename": {before: keepShop},
	"state show":   {before: keepShop},

	"attach":        {instead: "--session guest connect PORT"},
	"session front": {instead: asGuest + "session front", before: asGuest + "open example.com"},
	"tab claim":     {instead: asGuest + "tab claim page/docs", before: asGuest + "tab new example.com/docs; " + asGuest + "tab release"},
	"tab claimable": {instead: asGuest + "tab claimable", before: asGuest + "tab new example.com; " + asGuest + "tab release"},
	"tab release":   {instead: asGuest + "tab release", before: asGuest + "tab new example.com"},

	"dashboard start": {instead: "{}"},
	"dashboard stop":  {instead: "{}", before: "dashboard start"},
	"describe":        {instead: clickSave},
	"locate":          {instead: `{"role": "button", "name": "Save ZQmark"}`},
	"overview":        {instead: "{}"},
	"preview":         {instead: "{}"},
	"steps":           {instead: clickSave},
}

var filesWithoutSecrets = map[string]string{"journal export": "todo.flow", "network har stop": "capture.har"}

// A walk runs command lines on the marked page, and holds every reply to the promises.
type walk struct {
	*user
	words *strings.Replacer
	// id is the last that a reply gave.
	id string
	// fences counts the replies that had the page's words where they belong.
	fences int
	// untouched is set while the page is as it was opened.
	untouched bool
}

func newWalk(t *testing.T) *walk {
	u := newUser(t)
	marked := read("testdata/marked.html")
	for _, path := range []string{"", "/other", "/old", "/docs"} {
		u.site.Page("/ZQmark/page"+path, marked)
	}
	u.site.Page("/ZQmark/page/new", marked+"ZQmark addition")
	u.site.Page("/ZQmark.csv", "ZQmark")
	u.site.Page("/ZQmark/page/react", `<title>ZQmark</title><div id=app></div><script src=/react.js></script>`)
	u.site.Route("/react.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "../../evals/ui/dist/react-19.js") })
	u.write("notes.txt", "notes")
	// What the caller has typed may be said back to it, so the marked address comes from a redirect.
	for _, path := range []string{"", "/other", "/old", "/new", "/docs", "/react"} {
		u.site.Route("/go"+path, http.RedirectHandler("/ZQmark/page"+path, http.StatusFound).ServeHTTP)
	}
	t.Cleanup(func() { _ = browsertest.StopSharedRunning(context.Background()) })
	return &walk{user: u, words: strings.NewReplacer(" example.com", " "+u.site.Origin+"/go", " @e", " #e", "PORT", browsertest.SharedRunning(t).Port)}
}

// try runs one line, and returns what it printed and whether it succeeded.
func (w *walk) try(name, line string, flags ...string) (output string, ok bool) {
	if strings.HasPrefix(line, "{") {
		reply := w.send(strings.Replace(request("default", name, line, ""), `"json"`, `"model"`, 1))
		output, ok = reply.Text+reply.Error+reply.Warning, reply.Success
	} else {
		args, _ := shellwords.Split(exampleID.ReplaceAllString(w.words.Replace(line), w.id))
		run := w.run(append(flags, args...)...)
		output, ok = run.Stdout+run.Stderr, run.ExitCode == 0
	}
	if secrets.MatchString(output) {
		w.Errorf("`%s` shows a secret:\n%.3000s", line, output)
	}
	if slices.Contains(flags, "--json") {
		return output, ok
	}
	if outside := fence.ReplaceAllString(output, ""); pageWords.MatchString(outside) || strings.ContainsAny(output, "\x1b\u202e") {
		w.Errorf("`%s` lets the page speak outside the fence:\n%.3000s", line, output)
	} else if pageWords.MatchString(output) {
		w.fences++
	}
	return output, ok
}

func (w *walk) must(name, lines string) {
	for line := range strings.SplitSeq(lines, "; ") {
		if line == "" {
			continue
		}
		output, ok := w.try(name, line)
		if w.id = givenID.FindString(strings.ReplaceAll(output, "127.0.0.1", "")); !ok {
			w.Errorf("`%s` failed. Give the command an example that works on testdata/marked.html, or a scene.\n%.1000s", line, output)
		}
	}
}

func TestNoCommandLeaks(t *testing.T) {
	w := newWalk(t)
	w.keepBrowser()
	for name := range scenes {
		if command.Lookup(name) == nil {
			t.Errorf("there is a scene, and no command, for %q", name)
		}
	}
	for _, c := range command.All() {
		w.subtest(c.Name, func() { w.exercise(c) })
	}
	// Errors quote the page too: what covers a target, and the dialog that blocks it.
	w.subtest("covered", func() {
		w.obstruct("eval cover.hidden=false", func(c *command.Command) bool {
			return c.Effect == command.Interacts && strings.Contains(c.Example, "@e")
		})
	})
	w.subtest("blocked", func() {
		w.obstruct("click #ask", func(c *command.Command) bool { return c.Effect == command.Reads || c.Effect == command.Scripts })
	})
}

// subtest lets one command be tried by itself, with -run.
func (w *walk) subtest(name string, test func()) {
	whole := w.T
	whole.Run(name, func(t *testing.T) {
		w.T = t
		test()
	})
	w.T = whole
}

func (w *walk) exercise(c *command.Command) {
	needs := scenes[c.Name]
	line := cmp.Or(needs.instead, c.Example)
	if line == "" {
		w.Fatal("it has no example, so it needs a scene")
	}
	if !w.untouched {
		w.must(c.Name, "open example.com")
	}
	w.must(c.Name, needs.before)
	if c.Effect == command.Reads || (c.Effect == command.Credentials && strings.HasSuffix(c.Name, " get")) {
		// Only text is fenced, but data must not hold a secret either.
		w.try(c.Name, line, "--json")
	}
	w.must(c.Name, line)
	if file := filesWithoutSecrets[c.Name]; file != "" {
		if content := read(filepath.Join(w.Home, file)); content == "" || secrets.MatchString(content) {
			w.Errorf("%s is missing, or holds a secret: %q", file, regexp.MustCompile(`.{0,150}(`+secrets.String()+`)`).FindAllString(content, 5))
		}
	}
	w.must(c.Name, needs.after)
	w.untouched = needs == scene{} && c.Name != "close" && c.Effect != command.Navigates && c.Effect != command.Interacts && c.Effect != command.Credentials
}

func (w *walk) obstruct(obstacle string, meets func(*command.Command) bool) {
	w.must("", "open example.com; "+obstacle)
	before := w.fences
	for _, c := range command.All() {
		if c.Example != "" && scenes[c.Name].instead == "" && meets(c) {
			w.try(c.Name, c.Example, "--timeout", "300")
		}
	}
	if w.fences == before {
		w.Error("no reply held the page's words, so the obstacle is not doing its job")
	}
}
