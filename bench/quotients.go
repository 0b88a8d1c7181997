package main

import (
	"bytes"
	"fmt"
)

// quotientCase is an octal game, and how far to take its misère quotient.
type quotientCase struct {
	code    string
	largest string // "" to go on until the period is proved
}

var quotientCases = []quotientCase{{code: "0.15"}, {code: "0.644"}, {code: "0.07", largest: "30"}}

// misereQuotients times grundy quotient, beside MisereSolver if that is given.
//
// The peer's command takes a code, and perhaps the largest heap. Its last line is a JSON object with the order and the
// p_portion, which must be Grundy's.
func misereQuotients(b *bench) error {
	peer := b.peers["miseresolver"]
	for _, c := range quotientCases {
		if !b.takes(c.code) {
			continue
		}
		ours, theirs := b.command("quotient", c.code, "--json"), newCommand(peer, c.code)
		if c.largest != "" {
			ours, theirs = ours.with("--max", c.largest), theirs.with(c.largest)
		}
		commands := []command{ours}
		if peer != "" {
			commands = append(commands, theirs)
		}
		best, err := b.best(commands...)
		if err != nil {
			return err
		}
		found := best[0].fields()
		fmt.Printf("%-7s to %-5v order %-4v grundy %v", c.code, found["computed"], found["order"], best[0])
		if peer != "" {
			if err := checkSameQuotient(c.code, found, best[1].lastLine().fields()); err != nil {
				return err
			}
			fmt.Printf("   peer %v %6.1fx", best[1], best[1].seconds/best[0].seconds)
		}
		fmt.Println()
	}
	return nil
}

func checkSameQuotient(code string, ours, theirs map[string]any) error {
	for _, field := range []string{"order", "p_portion"} {
		if ours[field] != theirs[field] {
			return fmt.Errorf("%s: the peer's %s is %v, and Grundy's %v", code, field, theirs[field], ours[field])
		}
	}
	return nil
}

// lastLine gives a copy that has only that of the output.
func (s sample) lastLine() sample {
	output := bytes.TrimSpace(s.output)
	s.output = output[bytes.LastIndexByte(output, '\n')+1:]
	return s
}
