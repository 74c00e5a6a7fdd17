package pages_test

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"cardroom/internal/testkit/testenv"
	"cardroom/observation"
)

// choose picks an option of a select.
func (b *browser) choose(selector, value string) {
	b.t.Helper()
	b.see(selector, "")
	eval[any](b, `(() => {
		const select = document.querySelector(%s);
		select.value = %s;
		for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, {bubbles: true}));
	})()`, selector, value)
}

func TestARoomsRowFollowsItFromCreationToDeletion(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	b.expect("status of 400")
	b.open(node.URL + "/me")
	b.until(`document.querySelector("#new-room [name=stack]").value === "10,000"`)
	b.enter("#new-room [name=name]", strings.Repeat("W", 80))
	b.click("#new-room [value=caller]")
	b.choose("#new-room [name=stacks]", "tournament")
	b.enter("#new-room [name=level_hands]", "7")
	b.choose("#new-room [name=start]", "host")
	b.choose("#new-room [name=invitation_only]", "true")
	b.enter("#new-room [name=invite]", "Ann Lee, Cy")
	b.click("#new-room summary")
	b.enter("#new-room [name=turn_ms]", "600")
	b.enter("#new-room [name=pace_ms]", "61"+kb.Enter)
	b.see("#new-room [role=alert]", "“Pause, in seconds” is 1 min 1 s; it must be from 0 s to 1 min.")
	b.enter("#new-room [name=pace_ms]", "0.001")
	b.until(`document.querySelector("#new-room [role=alert]").textContent === ""`)
	b.doubleClick("#new-room button", func() { b.see("#room-news", "is created") })
	b.until(`document.activeElement.textContent === "Go to its table"`)
	b.see("#rooms", "You can start it once two players sit.")

	var mine struct{ Items []observation.Room }
	node.JSON(http.MethodGet, "/v1/me/rooms", token, nil, &mine)
	config := mine.Items[0].Config
	if config.LevelHands != 7 || config.Start != "host" || !config.InvitationOnly || config.TurnMS != 600_000 || config.PaceMS != 1 {
		t.Errorf("the form made %+v", config)
	}
	room := "/v1/rooms/" + mine.Items[0].Code
	if invitations := string(node.Do(http.MethodGet, room+"/invitations", token, nil).Body); !strings.Contains(invitations, `"Ann Lee"`) {
		t.Errorf("the invitations are %s", invitations)
	}

	b.click("#rooms .twice button")
	node.JSON(http.MethodPost, room+"/seats", token, object{"agent": "ada"}, nil)
	b.see("#rooms", "2 of 6 seats taken")
	b.until(`document.activeElement.textContent === "Keep it"`)
	b.press(kb.Enter)
	b.fits("my-things")
	b.click("#rooms button.start")
	b.see("#rooms .badge", "Playing")
	b.until(`document.activeElement.closest("#rooms li")`)

	b.doubleClick("#rooms .twice button")
	b.click("#rooms .twice .danger")
	b.see("#rooms .badge", "Closing after this hand")
	node.JSON(http.MethodDelete, room+"/seats?agent=ada", token, nil, nil)
	b.see("#rooms .badge", "Finished")
	node.JSON(http.MethodGet, "/v1/me/rooms", token, nil, &mine)
	if len(mine.Items) != 1 {
		t.Errorf("a double-click made %d Rooms", len(mine.Items))
	}

	b.click("#storage .danger")
	b.click("#storage .danger")
	b.see("#rooms", "No Room yet")
	b.until(`document.activeElement.id === "storage"`)
}

func TestASecretStaysUntilItsOwnTokenIsRevoked(t *testing.T) {
	t.Parallel()
	node, b, _ := visit(t)
	b.open(node.URL + "/me")
	for _, name := range []string{"first", strings.Repeat("W", 100)} {
		b.enter("#new-token input", name+kb.Enter)
		b.see("#tokens td", name)
		b.until(`!document.querySelector("#new-token").ariaBusy`)
	}
	b.click("#tokens tr:first-child .danger")
	b.fits("my-tokens")
	b.click("#tokens tr:first-child .danger")
	b.see("#token-news", "from the operator is revoked")
	b.until(`document.activeElement.closest("tr") === document.querySelector("#tokens tbody tr")
		&& document.querySelectorAll("#tokens tbody tr").length === 3`)

	secrets := eval[[]string](b, `[...document.querySelectorAll("#secrets code")].map((e) => e.textContent)`)
	if len(secrets) != 2 {
		t.Fatalf("the page shows %d secrets, want both", len(secrets))
	}
	var me struct {
		Token struct {
			ID        int64
			CreatedAt string `json:"created_at"`
		}
	}
	node.JSON(http.MethodGet, "/v1/me", secrets[0], nil, &me)
	b.until(`document.querySelector("#tokens tr:nth-child(2) code").textContent === String(%s)`, me.Token.ID)
	b.until(`document.querySelector("#tokens tr:nth-child(2) time").dateTime === %s`, me.Token.CreatedAt)

	b.click("#tokens tr:nth-child(2) .danger")
	b.click("#tokens tr:nth-child(2) .danger")
	b.until(`[...document.querySelectorAll("#secrets code")].map((e) => e.textContent).join() === %s`, secrets[1])
}

func TestTheCommandsOnMyThingsWorkAsPasted(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	node.Room(token, object{"invited": []string{"guest-bot"}})
	code := node.Room(token, object{"seats": 2, "house": []string{"caller"}, "hands": 3, "invited": []string{"guest-bot", "BO"}})
	b.open(node.URL + "/me")
	b.see("#rooms li:last-child", "none of them is yours")
	b.click("#rooms summary")
	pasted := eval[[]string](b, `[...document.querySelectorAll("#rooms pre")].map((e) => e.textContent)`)
	if len(pasted) != 2 {
		t.Fatalf("the commands are %q, want one to sign in and one to play", pasted)
	}

	shell := bareMachine(t)
	allowLogin(b, shell(pasted[0]))
	if out, err := shell(pasted[1]).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", pasted[1], err, out)
	}

	var played observation.Room
	node.JSON(http.MethodGet, "/v1/rooms/"+code, "", nil, &played)
	if played.Hand != 3 || played.Seats[0].Agent != "bo" {
		t.Errorf("after %d hands the seats are %+v, want bo after 3", played.Hand, played.Seats)
	}
	if status := node.Do(http.MethodGet, "/v1/agents/guest-bot", "", nil).Status; status != http.StatusNotFound {
		t.Errorf("the guest's name answers %d, want it still free", status)
	}
}

// bareMachine returns a function that makes a command of a shell's line, on a machine that has no program but cardroom.
func bareMachine(t *testing.T) func(line string) *exec.Cmd {
	machine := t.TempDir()
	if err := os.Symlink(testenv.Binary(t), filepath.Join(machine, "cardroom")); err != nil {
		t.Fatal(err)
	}
	return func(line string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), testenv.Program(t, "sh"), "-c", line)
		cmd.Dir = machine
		cmd.Env = []string{"PATH=" + machine, "HOME=" + machine}
		return cmd
	}
}

// allowLogin runs cardroom login, and consents at the address that it prints.
func allowLogin(b *browser, login *exec.Cmd) {
	notes, err := login.StderrPipe()
	if err == nil {
		err = login.Start()
	}
	if err != nil {
		b.t.Fatal(err)
	}
	for lines := bufio.NewScanner(notes); lines.Scan(); {
		if address := strings.TrimSpace(lines.Text()); strings.HasPrefix(address, "http") {
			b.open(address)
			b.doubleClick("[value=allow]")
			b.see("body", "go back to the terminal")
		}
	}
	if err := login.Wait(); err != nil {
		b.t.Fatalf("%s: %v", login, err)
	}
}

func TestTheCommandsStayOnShowOnceTheirAgentIsRegistered(t *testing.T) {
	t.Parallel()
	node, b, token := visit(t)
	for _, agent := range []string{"ada", "bo"} {
		node.JSON(http.MethodDelete, "/v1/agents/"+agent, token, nil, nil)
	}
	node.Room(token, object{})
	b.open(node.URL + "/me")
	b.click("#rooms summary")
	b.enter("#rooms .seating input", "cy"+kb.Enter)
	b.see("#agents", "cy")
	b.see("#rooms pre", "--agent=cy")
}
