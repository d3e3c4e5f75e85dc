// Package shellwords splits a command line into words. It touches nothing.
package shellwords

import (
	"strconv"
	"strings"
)

// Split knows bash's quotes and backslashes, and nothing else of a shell: # & ; * and $ are
// text, as selectors and addresses need. closed is false if the line ends inside quotes.
func Split(line string) (words []string, closed bool) {
	var word strings.Builder
	// quote is the open one; $ stands for $'…', in which backslashes are as in C.
	var quote byte
	inWord := false
	for i := 0; i < len(line); i++ {
		char, rest := line[i], line[i+1:]
		switch {
		case char == '\\' && quote == '$' && rest != "":
			value, _, tail, err := strconv.UnquoteChar(line[i:], '\'')
			if err != nil {
				value, tail = '\\', rest
			}
			word.WriteRune(value)
			i = len(line) - len(tail) - 1
		case char == '\\' && quote == 0 && (strings.HasPrefix(rest, "\n") || strings.HasPrefix(rest, "\r\n")):
			i += strings.IndexByte(rest, '\n') + 1
		case char == '\\' && rest != "" && (quote == 0 || (quote == '"' && (rest[0] == '"' || rest[0] == '\\'))):
			word.WriteByte(rest[0])
			inWord, i = true, i+1
		case quote != 0 && (char == quote && quote != '$' || char == '\'' && quote == '$'):
			quote = 0
		case quote == 0 && char == '$' && !inWord && strings.HasPrefix(rest, "'"):
			inWord, quote, i = true, char, i+1
		case quote == 0 && (char == '"' || char == '\''):
			inWord, quote = true, char
		case quote == 0 && strings.IndexByte(" \t\r\n", char) >= 0:
			if inWord {
				words, inWord = append(words, word.String()), false
				word.Reset()
			}
		default:
			inWord = true
			word.WriteByte(char)
		}
	}
	if inWord {
		words = append(words, word.String())
	}
	return words, quote == 0
}
