package web

import (
	"fmt"
	"testing"
)

func TestEditor(t *testing.T) {
	const undo, redo = keyControl + "z", keyControl + keyShift + "z"
	selectText := func(b browser, start, end int) {
		b.runScript(fmt.Sprintf(`document.getElementById("rules").setSelectionRange(%d, %d)`, start, end))
	}
	testOn(t, laptops, map[string]func(*testing.T, *site){
		"Tab shifts the selected lines": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.fill("rules", "aa\n  bb\n\ncc\ndd")
			selectText(b, 1, len("aa\n  bb\n\ncc\n"))
			b.press(keyTab)
			b.fieldHolds("rules", "    aa\n      bb\n\n    cc\ndd")
			b.press(keyShift+keyTab, keyShift+keyTab)
			b.fieldHolds("rules", "aa\nbb\n\ncc\ndd")
			b.press(undo)
			b.fieldHolds("rules", "aa\n  bb\n\ncc\ndd")
		},
		"Escape lets Tab leave": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.fill("rules", "    a")
			b.press(keyEscape, keyTab)
			b.until(`document.activeElement.id == "set"`)
			b.press(keyShift+keyTab, keyEscape, keyShift+keyTab)
			b.until(`document.activeElement.id == "theme"`)
			b.fieldHolds("rules", "    a")
		},
		"undo goes back through every kind of edit": func(t *testing.T, s *site) {
			b := s.openPage(t)
			b.fill("rules", "if x:")
			b.press(keyEnter, "g", "o", keyTab)
			b.fieldHolds("rules", "if x:\n    go    ")
			b.choose("nim")
			b.click("#undo-edit")
			b.fieldHolds("rules", "if x:\n    go    ")
			b.runScript(`document.getElementById("rules").focus()`)
			for _, earlier := range []string{"if x:\n    go", "if x:\n    ", "if x:"} {
				b.press(undo)
				b.fieldHolds("rules", earlier)
			}
			b.press(undo, undo)
			b.until(`document.getElementById("rules").value.includes("marbles")`)
			b.press(redo, redo, redo, redo, redo)
			b.sees("#name", "nim")
		},
	})
}
