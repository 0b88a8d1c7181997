package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
	"github.com/grundy-dev/grundy/internal/session"
	"github.com/grundy-dev/grundy/internal/view/render"
)

func verifyCommand(c *console) *cobra.Command {
	g := &gameFlags{}
	cmd := &cobra.Command{
		Use:   "verify GAME CERTIFICATE",
		Short: "Check a saved proof against the rules",
		Long: `Check a proof that --certificate saved against the rules, with the settings that it holds.

Nothing is searched for or solved. The exit code is 1 if the proof does not hold.`,
		Example: `  grundy pattern marbles.py --certificate marbles.proof
  grundy verify marbles.py marbles.proof`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 2 {
				return diag.Inputf("verify takes a game and a certificate").Fixf("write it as in: grundy verify marbles.py marbles.proof")
			}
			file, err := certificate.Load(args[1])
			if err != nil {
				return err
			}
			g.Set, g.inherited = slices.Concat(file.Set, g.Set), len(file.Set)
			if !g.given("misere") {
				g.Misere = file.Misere
			}
			return g.run(c, g.obeying(func(j *job) error { return g.verify(j, file) }))(cmd, args)
		},
	}
	g.declare(cmd)
	return cmd
}

func (g *gameFlags) verify(j *job, file *certificate.File) error {
	fromStart := func(proof *certificate.Proof) bool { return !proof.Scope.At }
	if g.at && j.Entry(false).Name == "start" && slices.ContainsFunc(file.Proofs, fromStart) {
		return diag.Inputf("--at asks about the parameters of moves, and this certificate is about those of start").
			Fixf("drop --at, or make the certificate with it")
	}
	var lines []string
	var claims []*render.Object
	var fault error
	for _, proof := range file.Proofs {
		var scope string
		scope, fault = certificate.Verify(j.ctx, j.Rules, proof)
		if j.ctx.Err() != nil {
			return j.ctx.Err()
		}
		if fault != nil {
			break
		}
		for _, claim := range proof.Claims {
			o, text := new(render.Object).Add("of", claim.Subject).Add("scope", scope), claim.Formula
			if claim.Automaton == nil {
				o.Add("formula", text)
			} else {
				text = "an automaton of " + diag.Count(int64(claim.Automaton.States()), "state")
			}
			claims, lines = append(claims, o), append(lines, fmt.Sprintf("    %s: %s, where %s", claim.Subject, text, scope))
		}
	}
	heading, result := "The certificate holds", new(render.Object).Add("ok", fault == nil)
	for _, setting := range g.Set {
		heading += ", with " + setting
	}
	if g.Misere {
		heading += ", in misère play"
	}
	if fault != nil {
		lines = []string{"The certificate is refused: " + diag.From(fault).Error() + "."}
		result.Add("status", session.Refuted).Add("reason", diag.From(fault).Error())
	} else {
		lines = append([]string{heading + ". It proves:"}, lines...)
		result.Add("status", session.Proved).Add("set", render.List(g.Set, render.StringJSON)).Add("misere", g.Misere).Add("claims", render.List(claims, func(o *render.Object) render.JSON { return o.Write }))
	}
	if g.json {
		result.Line(j.out)
	} else {
		j.text().Paragraphs(lines)
	}
	if fault != nil {
		return exitCode(exitRefuted)
	}
	return nil
}
