package main

import (
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		ours figure
		goal goal
		want string
	}{
		{figure{value: 20}, timesBetter(5), "| 5.0× better | 5× | yes |"},
		{figure{value: 21}, timesBetter(5), "| 4.8× better | 5× | **no** |"},
		{figure{value: 200}, timesBetter(5), "| 2.00× as much | 5× | **no** |"},
		{figure{value: 120}, atMost(1.25), "| 1.20× as much | at most 1.25× | yes |"},
		{figure{value: 130}, atMost(1.25), "| 1.30× as much | at most 1.25× | **no** |"},
		{figure{err: errors.New("a|b\nmore")}, atMost(1), "| a/b |  | 100 ms |  | at most 1× | not run |"},
	} {
		if got := (row{ours: c.ours, theirs: figure{value: 100}, goal: c.goal}).markdown(); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want it to hold %q", got, c.want)
		}
	}
}

func TestARivalThatFailedIsNotTheFastest(t *testing.T) {
	if got := fastest([]figure{{tool: "broken", err: errors.New("no")}, {tool: "slow", value: 9}, {tool: "quick", value: 3}}); got.tool != "quick" {
		t.Errorf("the fastest is %q", got.tool)
	}
}

func TestWriteDocsReplacesOnlyTheResults(t *testing.T) {
	root := t.TempDir()
	if err := os.Mkdir(filepath.Join(root, "docs"), 0o700); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(root, "docs", "performance.md")
	if err := appendFile(path, []byte("Head\n<!-- results -->\nStale\n<!-- end of results -->\nMethod\n")); err != nil {
		t.Fatal(err)
	}
	svg := chart([]row{{work: "a < b", ours: figure{value: 1}, theirs: figure{value: 7}, goal: timesBetter(5)}})
	if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil || !strings.Contains(svg, "7.0×") || strings.Contains(svg, "%!") {
		t.Fatalf("%v in the chart:\n%s", err, svg)
	}
	if err := writeDocs(root, "Fresh\n", svg); err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(path)
	if got := string(page); !strings.HasPrefix(got, "Head") || !strings.HasSuffix(got, "Method\n") || !strings.Contains(got, "Fresh") || strings.Contains(got, "Stale") {
		t.Errorf("the page is now:\n%s", got)
	}
}
