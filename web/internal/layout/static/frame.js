// What every page does, whatever else it loads.
import "./clicks.js";
import "./turns.js";
import { unlessBusy } from "./button.js";
import { keepPlaceOnSignIn } from "./signin.js";

// The server never sees a fragment, so it cannot trim the punctuation of a link that ends in one.
const fragment = location.hash.replace(/[./]+$/, "");
if (fragment !== location.hash) location.replace(fragment);

keepPlaceOnSignIn();

// Under "no-referrer" a form is sent with "Origin: null", which the server must
// refuse. A fetch names its origin under any referrer policy.
const signOut = document.getElementById("sign-out");
if (signOut instanceof HTMLFormElement) {
  signOut.addEventListener("submit", (event) => {
    event.preventDefault();
    unlessBusy(signOut, async () => {
      const reply = await fetch(signOut.action, { method: "POST" }).catch(() => null);
      if (reply?.ok) location.assign("/");
      else signOut.submit();
    });
  });
}
