package rules

import "testing"

const contextGlobals = `
import contextlib
from contextlib import nullcontext, suppress
class Crash(Exception): pass
`

func TestTiersAgreeOnWith(t *testing.T) { testSnippetFile(t, "testdata/contexts.txt", contextGlobals) }
