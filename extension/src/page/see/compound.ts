// Fields whose value has a shape that the caller must know in order to set it.
import { isSecret } from "../core/aria";
import { clip } from "../core/text";
import { DATE_FORMATS, MASK } from "../core/value";

const MAX_OPTIONS = 50;

export function compoundOf(element: Element, reveal: boolean): object | undefined {
  if (element instanceof HTMLSelectElement) return selectCompound(element);
  if (!(element instanceof HTMLInputElement)) return undefined;
  const { type: control, multiple, min, max, accept } = element;
  if (control === "file")
    return { control, multiple, current: fileNames(element), accept: accept || undefined };
  const format = DATE_FORMATS[control];
  if (!format) return undefined;
  return {
    control,
    format,
    current: masked(element, element.value, reveal),
    min: min || undefined,
    max: max || undefined,
  };
}

export function masked(element: Element, value: string, reveal: boolean): string {
  // Asked even of an empty field, which is how a field comes to be known as a secret.
  return isSecret(element) && value !== "" && !reveal ? MASK : value;
}

export function fileNames(input: HTMLInputElement): string[] {
  return [...(input.files ?? [])].map((file) => file.name);
}

export function chosenLabels(select: HTMLSelectElement): string[] {
  return Iterator.from(select.selectedOptions).take(MAX_OPTIONS).map(labelOf).toArray();
}

function selectCompound(select: HTMLSelectElement): object {
  const chosen = chosenLabels(select);
  const options = Iterator.from(select.options)
    .filter((option) => option.selected || getComputedStyle(option).display !== "none")
    .take(MAX_OPTIONS)
    .map((option) => ({
      label: labelOf(option),
      value: clip(option.value, 200),
      selected: option.selected,
      disabled: option.matches(":disabled") || undefined,
    }));
  return {
    control: "select",
    multiple: select.multiple,
    current: select.multiple ? chosen : (chosen[0] ?? ""),
    options: options.toArray(),
    options_total: select.options.length,
  };
}

function labelOf(option: HTMLOptionElement): string {
  return clip(option.label, 80);
}
