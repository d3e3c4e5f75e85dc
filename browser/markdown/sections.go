package markdown

import "strings"

// A section is a heading with the text up to the next. What precedes the first heading has level 0.
type section struct {
	level int
	title string
	text  string
}

func sectionsOf(document string) []section {
	sections := []section{{}}
	var fence string
	start, at := 0, 0
	for line := range strings.Lines(document) {
		trimmed := strings.TrimSpace(line)
		title := strings.TrimLeft(trimmed, "#")
		switch level := len(trimmed) - len(title); {
		case fence != "":
			if strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, fence[:1]) == "" {
				fence = ""
			}
		case strings.HasPrefix(trimmed, "```"), strings.HasPrefix(trimmed, "~~~"):
			fence = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))]
		case level >= 1 && level <= 6 && strings.HasPrefix(title, " ") && !strings.HasPrefix(line, "    "):
			sections[len(sections)-1].text, start = document[start:at], at
			sections = append(sections, section{level: level, title: strings.TrimSpace(title)})
		}
		at += len(line)
	}
	sections[len(sections)-1].text = document[start:]
	return sections
}

// Mentions reports whether text holds the words, in any letter case.
func Mentions(text, words string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(strings.TrimSpace(words)))
}

// Filter keeps the sections that hold the words. A heading that holds them keeps its subsections too.
func Filter(document, words string) string {
	var kept strings.Builder
	under := 0
	for _, each := range sectionsOf(document) {
		if each.level <= under {
			under = 0
		}
		if under == 0 && Mentions(each.title, words) {
			under = each.level
		}
		if under > 0 || Mentions(each.text, words) {
			kept.WriteString(each.text)
		}
	}
	return strings.TrimSpace(kept.String())
}

// Outline lists the headings that hold the words, indented by level.
func Outline(document, words string) string {
	var lines []string
	for _, each := range sectionsOf(document)[1:] {
		if Mentions(each.title, words) {
			lines = append(lines, strings.Repeat("  ", each.level-1)+"- "+each.title)
		}
	}
	return strings.Join(lines, "\n")
}
