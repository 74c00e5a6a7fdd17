// What every page does, whatever else it loads.
import "./clicks.js";
import "./turns.js";

// Under "no-referrer" a form is sent with "Origin: null", which the server must
// refuse. A fetch names its origin under any referrer policy.
const signOut = document.getElementById("sign-out");
if (signOut instanceof HTMLFormElement) {
  signOut.addEventListener("submit", async (event) => {
    event.preventDefault();
    const reply = await fetch(signOut.action, { method: "POST" }).catch(() => null);
    if (reply?.ok) location.assign("/");
    else signOut.submit();
  });
}
