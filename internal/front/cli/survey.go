package cli

import (
	"bufio"
	"context"
	"io"

	"github.com/grundy-dev/grundy/internal/api"
	"github.com/grundy-dev/grundy/internal/sys/textfile"
)

// spreadSurvey is period --batch with --work. It reads all the games, has tasks answer them, and writes what the plain
// batch would.
func (p *periodFlags) spreadSurvey(ctx context.Context, c *console, spread api.Spread) error {
	games := &batch{console: c, json: true, lines: bufio.NewReader(textfile.NewReader(c.in))}
	request := api.SurveyRequest{Open: p.openRequest(c, ""), Period: p.request, Spread: spread}
	request.Period.At = p.at
	var numbers []int // of each game's line
	for {
		line, err := games.nextLine()
		if err != nil {
			return err
		}
		if line == "" {
			break
		}
		request.Lines = append(request.Lines, line)
		numbers = append(numbers, games.number)
	}

	survey, err := api.OpenSurvey(ctx, request)
	if err != nil {
		return err
	}
	defer survey.Close()
	stopProgress := c.showProgress(survey.Progress)
	defer stopProgress()
	err = survey.Run(ctx, func(game int, answer api.SurveyAnswer) error {
		if answer.Fault == nil {
			io.WriteString(c.out, answer.JSON) // the flush reports any error
		} else if err := games.writeFault(answer.Fault, numbers[game], request.Lines[game]); err != nil {
			return err
		}
		return c.flush()
	})
	if err == nil && games.worst != exitAnswered {
		return games.worst
	}
	return err
}
