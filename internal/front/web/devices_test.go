package web

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
)

// device is a browser at some size. It is started when a test first needs it, and all tests share it.
type device struct {
	name    string
	pointer string // "mouse" or "touch"
	// launch gives the driver's command and what it is asked for. It skips the test if a program is missing.
	launch func(t *testing.T) (command []string, capabilities object)

	driver *driver
	// listeners stay open to the end, or a later test might get the same port, and with it another test's storage.
	listeners []*httptest.Server
}

var (
	chromium = &device{name: "chromium", pointer: "mouse", launch: chromiumWith(laptopScreen)}
	phone    = &device{name: "phone", pointer: "touch", launch: chromiumWith(phoneScreen)}
	firefox  = &device{name: "firefox", pointer: "mouse", launch: launchFirefox}

	laptops    = []*device{chromium, firefox}
	allDevices = []*device{chromium, firefox, phone}
)

var (
	laptopScreen = object{"width": 1280, "height": 800, "pixelRatio": 1, "touch": false, "mobile": false}
	phoneScreen  = object{"width": 360, "height": 740, "pixelRatio": 1, "touch": true, "mobile": true}
)

func TestMain(m *testing.M) {
	m.Run()
	for _, d := range allDevices {
		if d.driver != nil {
			d.driver.quit()
		}
		for _, listener := range d.listeners {
			listener.Close()
		}
	}
}

func (d *device) start(t *testing.T) {
	if d.driver != nil {
		return
	}
	started, err := startDriver(d.launch(t))
	if err != nil {
		t.Fatal(err)
	}
	d.driver = started
}

func chromiumWith(screen object) func(*testing.T) ([]string, object) {
	return func(t *testing.T) ([]string, object) {
		args := []string{
			"--headless", "--disable-gpu", "--window-size=1280,1000", "--disable-smooth-scrolling",
			"--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
		}
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // Chromium does not start as root with it
		}
		binary := program(t, "chromium-headless-shell", "chromium") // the first is lighter, having no windows
		options := object{"binary": binary, "args": args, "mobileEmulation": object{"deviceMetrics": screen}}
		return []string{program(t, "chromedriver"), "--port=0"}, object{"goog:chromeOptions": options}
	}
}

func launchFirefox(t *testing.T) ([]string, object) {
	args := []string{"--headless", "--width=1280", "--height=900"}
	options := object{"binary": program(t, "firefox-esr", "firefox"), "args": args}
	return []string{program(t, "geckodriver"), "--port=0"}, object{"moz:firefoxOptions": options}
}

// program gives the path of the first of some programs that is installed.
func program(t *testing.T, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	skipOutsideCI(t, names[0]+" is not installed")
	return ""
}

// skipOutsideCI skips a test that lacks something. In CI, which installs everything, the test fails.
func skipOutsideCI(t *testing.T, reason string) {
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
