// Checkboxes and native selects.
import { checkedOf, roleOf } from "../core/aria";
import { phrase } from "../core/describe";
import { refOf } from "../core/refs";
import { never, notYet } from "../core/refusal";
import { noteAction } from "../core/subject";
import { fold, squash } from "../core/text";
import { watchReaction } from "../core/time";
import { closest } from "../core/tree";
import { onTarget } from "../locate/resolve";
import { meantBy } from "./field";
import { requireEnabled, requireInReach, requireVisible } from "./ready";

const MAX_LISTED = 50;

export const checkState = onTarget((element) => {
  const checkable = (each: Element) => checkedOf(each) !== undefined;
  const label = closest(element, (each) => each instanceof HTMLLabelElement);
  const box = meantBy(element, checkable) ?? (label && meantBy(label, checkable));
  if (!box)
    throw never(
      "not_checkable",
      `The ${phrase(element)} is not a checkbox, radio button or switch.`,
    );
  return { box: refOf(box), checked: checkedOf(box), kind: roleOf(box) };
});

export const choose = onTarget(async (element, { options }: { options: string[] }) => {
  const select = meantBy(element, (each) => each instanceof HTMLSelectElement);
  if (!(select instanceof HTMLSelectElement)) {
    throw never(
      "not_a_select",
      `The ${phrase(element)} is not a native select. Click it, then click the option.`,
      { details: { matches_n: 1 } },
    );
  }
  requireVisible(select);
  requireEnabled(select);
  requireInReach(select);
  if (options.length > 1 && !select.multiple)
    throw never("invalid_value", `The ${phrase(select)} takes one option.`);
  const wanted = new Set(options.map((text) => optionOf(select, text)));
  noteAction();
  select.focus();
  for (const option of select.options)
    if (select.multiple || wanted.has(option)) option.selected = wanted.has(option);
  const labels = (list: Iterable<HTMLOptionElement>) =>
    [...list].map((option) => squash(option.label));
  const expected = labels(select.selectedOptions);
  const readyToReadBack = watchReaction();
  select.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  select.dispatchEvent(new Event("change", { bubbles: true }));
  const isKept = () => labels(select.selectedOptions).join() === expected.join();
  await readyToReadBack(isKept);
  return { expected, actual: labels(select.selectedOptions), multiple: select.multiple };
});

/** By its text before its value, as the text is what the caller has seen. */
function optionOf(select: HTMLSelectElement, text: string): HTMLOptionElement {
  const all = [...select.options];
  const matches = [
    all.filter((option) => squash(option.label) === squash(text)),
    all.filter((option) => option.value === text),
    all.filter((option) => fold(option.label) === fold(text)),
  ].find((found) => found.length > 0);
  const enabled = matches?.filter((each) => !each.matches(":disabled")) ?? [];
  const values = [...new Set(enabled.map((each) => each.value))];
  if (values.length > 1)
    throw never(
      "selector_ambiguous",
      `${values.length} options read ${JSON.stringify(text)}. Name one by its value.`,
      { details: { matches_n: values.length, available: values.slice(0, MAX_LISTED) } },
    );
  const [option] = enabled;
  if (option) return option;
  if (matches) throw notYet("disabled", `The option ${JSON.stringify(text)} is disabled.`);
  const details = {
    matches_n: 1,
    available: all.slice(0, MAX_LISTED).map((each) => squash(each.label)),
    options_total: all.length,
  };
  throw notYet("option_not_found", `The ${phrase(select)} has no option ${JSON.stringify(text)}.`, {
    details,
  });
}
