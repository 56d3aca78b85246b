import type { Element } from "domhandler";
import { selectInRow, selectRows } from "@/lib/extract/html";
import type { LoginForm } from "@/lib/schemas/login";
import { documentOf, type OpenPage } from "./page";
import { selectorForField } from "./selectors";
import { attributeCss } from "./selectors/marks";
import { ancestorsOf } from "./tree";

const PASSWORD = "input[type=password i]";
const TEXT_BOX = "input:is([type=text i], [type=email i], [type=tel i], :not([type]))";
const SUBMITS = "input:is([type=submit i], [type=image i]), button[type=submit i]";
const CONTROLS = `${PASSWORD}, ${TEXT_BOX}, ${SUBMITS}, button`;

function selectorOf(control: Element): string | undefined {
  const root = ancestorsOf(control).at(-1)!;
  // The site's own code depends on a control's name, so it outlasts any class.
  const named = control.attribs.name && control.name + attributeCss("name", control.attribs.name);
  if (named && selectInRow(root, named) === control) return named;
  return selectorForField([root], root, control)?.replace(":scope", root.name);
}

function formAround(password: Element, host: string): LoginForm | undefined {
  const above = ancestorsOf(password);
  const form = above.find(({ name }) => name === "form") ?? above.find((box) => selectInRow(box, "button"));
  // A form that asks for a password twice makes an account.
  if (!form || password.attribs.autocomplete === "new-password" || selectRows(form, PASSWORD).length > 1)
    return undefined;
  const controls = selectRows(form, CONTROLS);
  const place = controls.indexOf(password);
  const [before, after] = [new Set(controls.slice(0, place)), new Set(controls.slice(place))];
  const among = (side: Set<Element>, selector: string): Element[] =>
    selectRows(form, selector).filter((control) => side.has(control));
  const name = among(before, TEXT_BOX).at(-1);
  // The first button after a password is often the one that shows it.
  const submit =
    among(after, SUBMITS)[0] ?? among(after, "button:not([type])")[0] ?? among(after, "button").at(-1);
  const selectors = { password: selectorOf(password), submit: submit && selectorOf(submit) };
  if (!selectors.password || !selectors.submit) return undefined;
  return { host, name: name && selectorOf(name), password: selectors.password, submit: selectors.submit };
}

/** The first form on the page that logs somebody in. */
export function findLoginForm(page: OpenPage): LoginForm | undefined {
  for (const password of selectRows(documentOf(page), PASSWORD).slice(0, 5)) {
    const form = formAround(password, new URL(page.url).host);
    if (form) return form;
  }
  return undefined;
}
