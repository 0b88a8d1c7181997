package web

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"regexp"
)

// object is a JSON object.
type object = map[string]any

// driver is a browser under the W3C's WebDriver protocol, which chromedriver and geckodriver both speak.
type driver struct {
	process *exec.Cmd
	url     string // of the session
	home    string // the first tab, which stays open so that the browser does
	front   string // the tab that commands go to
}

// listening matches the line in which either driver gives the port that it has picked.
var listening = regexp.MustCompile(`(?:successfully on port |Listening on 127\.0\.0\.1:)(\d+)`)

// startDriver runs a driver, and has it open its browser.
func startDriver(command []string, capabilities object) (*driver, error) {
	d := &driver{process: exec.Command(command[0], command[1:]...)}
	output, err := d.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := d.process.Start(); err != nil {
		return nil, err
	}
	if err := d.openSession(output, capabilities); err != nil {
		d.process.Process.Kill()
		d.process.Wait()
		return nil, fmt.Errorf("%s: %w", command[0], err)
	}
	return d, nil
}

func (d *driver) openSession(output io.Reader, capabilities object) error {
	lines := bufio.NewScanner(output)
	for d.url == "" && lines.Scan() {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			d.url = "http://127.0.0.1:" + match[1] + "/session"
		}
	}
	go io.Copy(io.Discard, output)
	var session struct{ SessionID string }
	request := object{"capabilities": object{"alwaysMatch": capabilities}}
	if err := d.send(http.MethodPost, "", request, &session); err != nil {
		return err
	}
	d.url += "/" + session.SessionID
	return d.send(http.MethodGet, "/window", nil, &d.home)
}

// quit closes the browser, and ends the driver.
func (d *driver) quit() {
	// chromedriver ends only the script that starts Debian's headless Chromium, so the browser must close itself.
	d.send(http.MethodPost, "/goog/cdp/execute", object{"cmd": "Browser.close", "params": object{}}, nil)
	d.send(http.MethodDelete, "", nil, nil)
	d.process.Process.Kill()
	d.process.Wait()
}

// send gives a command, and decodes the value of its answer into result, unless that is nil.
func (d *driver) send(method, path string, body object, result any) error {
	var encoded bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&encoded).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequest(method, d.url+path, &encoded)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %.300s", method, path, answer)
	}
	return json.Unmarshal(answer, &struct{ Value any }{result})
}

// sendTo gives a command to one tab.
func (d *driver) sendTo(tab, method, path string, body object, result any) error {
	if tab != d.front {
		if err := d.send(http.MethodPost, "/window", object{"handle": tab}, nil); err != nil {
			return err
		}
		d.front = tab
	}
	return d.send(method, path, body, result)
}

func (d *driver) newTab() (string, error) {
	var tab struct{ Handle string }
	err := d.sendTo(d.home, http.MethodPost, "/window/new", object{"type": "tab"}, &tab)
	return tab.Handle, err
}
