package edges

import (
	"regexp"
	"strings"
)

const (
	saveAsCSV  = "save the edges as CSV, with columns source and target"
	saveAsText = "write FROM TO on each line, or export the graph as CSV, DOT or JSON"
	unpack     = "unpack it first"
)

// longestSignature is enough bytes for any of binaryFormats.
const longestSignature = 16

// binaryFormats are known by their first bytes.
var binaryFormats = []struct{ signature, name, fix string }{
	{"PK\x03\x04", "a zip archive, such as an xlsx or ods workbook", saveAsCSV},
	{"\xd0\xcf\x11\xe0", "an xls workbook", saveAsCSV},
	{"PAR1\x15", "a Parquet file", saveAsCSV},
	{"\x93NUMPY", "a NumPy array", "write it with numpy.savetxt"},
	{"SQLite format 3", "an SQLite database", saveAsCSV},
	{"\x80\x04\x95", "a Python pickle", saveAsText},
	{"\x80\x05\x95", "a Python pickle", saveAsText},
	{"\x1f\x8b", "compressed with gzip", unpack},
	{"\x28\xb5\x2f\xfd", "compressed with Zstandard", unpack},
	{"\xfd7zXZ", "compressed with xz", unpack},
	{"%PDF-", "a PDF", saveAsText},
	{"\x89PNG", "a picture", saveAsText},
}

const queryResult = "a table as a database client prints it"

// textFormats would pass for rows of names. The first pattern that is found in the file's head names it.
var textFormats = []struct{ pattern, name string }{
	{`<graphml[\s>]`, "GraphML"},
	{`<gexf[\s>]`, "GEXF"},
	{`\A\s*<(\?xml|!DOCTYPE|svg |html|mxfile|table)|(?m)^\s*<(node|edge) \w+=`, "XML or HTML"},
	{`(?m)^\s*graph\s*\[\s*($|(directed|node|comment|id|label|multigraph)\s)`, "GML"},
	{`(?im)^\s*\*(vertices\s+\d|(arcs|edges)(list)?\s*$)`, "Pajek"},
	{`\A(\s*c( .*)?\n)*\s*p\s+[a-z]+\s+\d+\s+\d+\s*\n\s*[acen]\s`, "DIMACS"},
	{`(?m)^\s*((graph|flowchart)\s+(TD|TB|BT|LR|RL)\s*(;|$)|flowchart\s*$)`, "Mermaid"},
	{`(?m)^\s*(stateDiagram|` + fence + `mermaid)`, "Mermaid"},
	{`(?m)^@startuml`, "PlantUML"},
	{`\A%%MatrixMarket`, "Matrix Market"},
	{`(?i)\Anodedef>`, "GDF"},
	{`(?i)\Adl[\s,]+n\s*=`, "UCINET DL"},
	{`(?m)^# GMT .*\n#.*\n(.* 0\n)*.* \d+\n.* \{.*\}$`, "a multiline adjacency list of networkx"},
	{`(?m)^LEDA\.GRAPH`, "LEDA"},
	{`\A(\d+( +[^\d\s].*)\n)+#\n\d+ +\d+`, "Trivial Graph Format"},
	{`(?m)^[^#\n]*:[ \t]*\n\s*- `, "YAML"},
	{`(?m)^.*\|.*\n-+(\+-+)+$`, queryResult},                        // psql
	{`(?m)^\+(-+\+)+\n\|`, queryResult},                             // mysql
	{`(?m)\A\s*[A-Za-z]\w+( +\w+)+ *\n--+( +--+)+ *$`, queryResult}, // sqlite3 -column, sqlcmd
}

func (b *builder) refuseBinary(start string) error {
	for _, format := range binaryFormats {
		if strings.HasPrefix(start, format.signature) {
			return b.refuse("this is %s, which Grundy does not read", format.name).Fixf("%s", format.fix)
		}
	}
	return nil
}

func (b *builder) refuseForeignText(head string) error {
	const searched = 8 << 10
	head = head[:min(len(head), searched)]
	for _, format := range textFormats {
		if regexp.MustCompile(format.pattern).MatchString(head) {
			return b.refuse("this is %s, which Grundy does not read", format.name).Fixf(saveAsText)
		}
	}
	return nil
}
