package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/diag"
	"github.com/grundy-dev/grundy/internal/proof/certificate"
)

type verifyFlags struct {
	gameFlags
	request api.VerifyRequest
}

func verifyCommand(c *console) *cobra.Command {
	v := &verifyFlags{}
	cmd := &cobra.Command{
		Use:   "verify GAME CERTIFICATE",
		Short: "Check a saved proof against the rules",
		Long: `Check a proof that --certificate saved against the rules, with the settings that it holds.

Nothing is searched for or solved. The exit code is 1 if the proof does not hold.`,
		Example: `  grundy pattern marbles.py --certificate marbles.proof
  grundy verify marbles.py marbles.proof`,
		PreRunE: v.loadCertificate,
		RunE:    v.run(c, v.verify),
	}
	v.declare(cmd)
	return cmd
}

// loadCertificate comes before the game is opened, since that takes the certificate's settings.
func (v *verifyFlags) loadCertificate(_ *cobra.Command, args []string) (err error) {
	if len(args) != 2 {
		return diag.Inputf("verify takes a game and a certificate").
			Fixf("write it as in: grundy verify marbles.py marbles.proof")
	}
	v.request.Certificate, err = certificate.Load(unshielded(args)[1])
	if err != nil {
		return err
	}
	v.open.Defaults = v.request.Defaults()
	return nil
}

func (v *verifyFlags) verify(j *job) error {
	v.request.At = v.at
	response, err := j.game.Verify(j.ctx, v.request)
	if err != nil {
		return err
	}
	switch {
	case v.json:
		err = j.encode(response)
	case response.OK:
		j.text().Paragraphs(theoremLines(response.Theorem))
	default:
		j.text().Paragraphs([]string{"The certificate is refused: " + response.Reason + "."})
	}
	if err == nil && !response.OK {
		return exitCode(exitRefuted)
	}
	return err
}

func theoremLines(theorem *api.Theorem) []string {
	heading := "The certificate holds"
	for _, setting := range theorem.Set {
		heading += ", with " + setting
	}
	if theorem.Misere {
		heading += ", in misère play"
	}
	lines := []string{heading + ". It proves:"}
	for _, claim := range theorem.Claims {
		statement := claim.Formula
		if claim.States > 0 {
			statement = "an automaton of " + diag.Count(int64(claim.States), "state")
		}
		lines = append(lines, fmt.Sprintf("    %s: %s, where %s", claim.Of, statement, claim.Scope))
	}
	return lines
}
