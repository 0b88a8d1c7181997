package formula

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// dialect is how one language spells a program. Most of its fields are formats.
type dialect struct {
	language Language
	comment  string
	file     string // of the imports, the definitions and the main code

	function  string          // of a name, the parameters and the statements
	parameter map[Sort]string // of a name
	assign    string          // of a name and a value
	statement string          // of an expression
	returnIf  string          // of a condition and a value
	decimal   string          // of a number

	answerName, readName string
	readers              map[Sort]string
	readWord             string
	single, counted      string // the main code
}

var cReaders = map[Sort]string{
	Int: "readNumber", List: "readList", Text: "readText", Table: "readTable", TextTable: "readTextTable",
}

var dialects = map[Language]dialect{
	Python: {
		language:   Python,
		comment:    "# ",
		file:       "%s\n\n%s\n\n%s\n",
		function:   "def %s(%s):\n    %s",
		parameter:  map[Sort]string{Int: "%s", List: "%s", Text: "%s", Table: "%s", TextTable: "%s"},
		assign:     "%s = %s",
		statement:  "%s",
		returnIf:   "if %s:\n        return %s",
		decimal:    "str(%s)",
		answerName: "answer_for",
		readName:   "read_and_answer",
		readers: map[Sort]string{
			Int: "read_number", List: "read_list", Text: "read_word", Table: "read_table", TextTable: "read_text_table",
		},
		readWord: "read_word()",
		single:   "print(read_and_answer())",
		counted:  `print("\n".join(read_and_answer() for _ in range(read_number())))`,
	},
	CPP: {
		language: CPP,
		comment:  "// ",
		file:     "#include <iostream>\n" + cppIncludes + "%s\nnamespace formula {\n%s\n}\n\n%s\n",
		function: "std::string %s(%s) {\n    %s\n}",
		parameter: map[Sort]string{
			Int: "ll %s", List: "const List& %s", Text: "const List& %s",
			Table: "const Table& %s", TextTable: "const Table& %s",
		},
		assign:     "auto %s = %s;",
		statement:  "%s;",
		returnIf:   "if (%s) return %s;",
		decimal:    "decimal(%s)",
		answerName: "answerFor",
		readName:   "readAndAnswer",
		readers:    cReaders,
		readWord:   "readWord()",
		single:     cppMainStart + "    std::cout << formula::readAndAnswer() << '\\n';\n}",
		counted: cppMainStart + "    for (auto left = formula::readNumber(); left > 0; left--)\n" +
			"        std::cout << formula::readAndAnswer() << '\\n';\n}",
	},
	Go: {
		language: Go,
		comment:  "// ",
		file:     "package main\n\n%s\n\n%s\n\n%s\n",
		function: "func %s(%s) string {\n%s\n}",
		parameter: map[Sort]string{
			Int: "%s int64", List: "%s []int64", Text: "%s []int64", Table: "%s [][]int64", TextTable: "%s [][]int64",
		},
		assign:     "%s := %s",
		statement:  "%s",
		returnIf:   "if %s {\nreturn %s\n}",
		decimal:    "decimal(%s)",
		answerName: "answerFor",
		readName:   "readAndAnswer",
		readers:    cReaders,
		readWord:   "readWord()",
		single:     "func main() { os.Stdout.WriteString(readAndAnswer() + \"\\n\") }",
		counted: "func main() {\nout := bufio.NewWriter(os.Stdout)\ndefer out.Flush()\n" +
			"for range readNumber() {\nout.WriteString(readAndAnswer() + \"\\n\")\n}\n}",
	},
}

const cppMainStart = "int main() {\n    std::ios::sync_with_stdio(false);\n    std::cin.tie(nullptr);\n"

func (d dialect) name(name string) string {
	if d.language == Python {
		return name
	}
	return safeName(name)
}

// answerFunction writes the function that takes all that was read, and gives the answer as a string.
func (d dialect) answerFunction(reads []Read, whole answerCode) string {
	var parameters, lines []string
	for _, read := range reads {
		if read.Name != "" {
			parameters = append(parameters, fmt.Sprintf(d.parameter[read.Sort], d.name(read.Name)))
		}
	}
	for _, part := range whole.parts {
		lines = append(lines, fmt.Sprintf(d.assign, d.name(part.Name), part.Term.writtenIn(d.language)))
	}
	for rest := whole.cases; len(rest) > 0; {
		c := rest[0]
		count := 1 + slices.IndexFunc(rest, func(piece Case) bool { return !piece.Continues })
		answer := d.text(rest[:count])
		rest = rest[count:]
		if c.When == nil {
			lines = append(lines, fmt.Sprintf(d.statement, "return "+answer))
		} else {
			lines = append(lines, fmt.Sprintf(d.returnIf, c.When.writtenIn(d.language), answer))
		}
	}
	return fmt.Sprintf(d.function, d.answerName, strings.Join(parameters, ", "), strings.Join(lines, "\n    "))
}

// text writes the string that the pieces of one answer make.
func (d dialect) text(pieces []Case) string {
	var texts []string
	for _, piece := range pieces {
		switch {
		case piece.Value == nil:
			texts = append(texts, strconv.Quote(piece.Word))
		case piece.Value.Op.wide:
			texts = append(texts, piece.Value.writtenIn(d.language)+".String()")
		default:
			texts = append(texts, fmt.Sprintf(d.decimal, piece.Value.writtenIn(d.language)))
		}
	}
	return strings.Join(texts, " + ")
}

// readFunction writes the function that reads one position, and gives its answer.
func (d dialect) readFunction(reads []Read) string {
	var names, lines []string
	for _, read := range reads {
		if read.Name == "" {
			lines = append(lines, fmt.Sprintf(d.statement, d.readWord))
			continue
		}
		var sizes []string
		for _, size := range []*Term{read.Length, read.Width} {
			if size != nil {
				sizes = append(sizes, size.writtenIn(d.language))
			}
		}
		call := d.readers[read.Sort] + "(" + strings.Join(sizes, ", ") + ")"
		lines = append(lines, fmt.Sprintf(d.assign, d.name(read.Name), call))
		names = append(names, d.name(read.Name))
	}
	lines = append(lines, fmt.Sprintf(d.statement, "return "+d.answerName+"("+strings.Join(names, ", ")+")"))
	return fmt.Sprintf(d.function, d.readName, "", strings.Join(lines, "\n    "))
}
