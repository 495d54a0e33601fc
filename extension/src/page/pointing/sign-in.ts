// Whether a page wants something that only its owner can give. It goes by the form's structure and
// by names that programs use, never by the words that people read.
import { allElements, closest, contains, hasShadowTrees } from "../core/tree";

export type AuthKind = "sign_in" | "one_time_code" | "captcha";

/** A sign-in page is small. A larger one is not walked for shadow roots, which would slow `state`. */
const SMALL_PAGE = 1500;
/** With more controls than this in its main part, the page is about something else. */
const FEW_CONTROLS = 25;
/** A page that offers little but the way to a provider. */
const BARE_CONTROLS = 6;

const FIELD =
  "textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button], [type=image], [type=reset], [type=search])";
const CONTROL = `a[href], button, select, [role=button], input[type=submit], ${FIELD}`;
const SURROUNDINGS =
  "header, nav, footer, aside, [role=banner], [role=navigation], [role=contentinfo], [role=complementary]";
const MODAL = 'dialog:modal, [aria-modal="true"]';
const SIGN_OUT = ["logout", "log-out", "log_out", "logoff", "signout", "sign-out", "sign_out"]
  .map((name) => `a[href*="${name}" i], form[action*="${name}" i], button[id*="${name}" i]`)
  .join();
const CAPTCHA_FRAME =
  /\/recaptcha\/\w+\/(anchor|bframe)|hcaptcha\.com|challenges\.cloudflare\.com|arkoselabs|captcha/i;
const CAPTCHA_BOX = "div:is(.g-recaptcha, .h-captcha, .cf-turnstile):not([data-size=invisible])";
const CAPTCHA_ANSWER = '[name$="captcha-response"], [name="cf-turnstile-response"]';
const CODE_NAME = /(^|[^a-z])(t?otp|mfa|2fa)/i;
const OTHER_NUMBER = /cc-|cv[vc]|csc|card|postal|zip|pin.?code|tel|amount|coupon/i;
const AUTHORIZATION = /[?&](SAMLRequest=|client_id=.*redirect_uri=|redirect_uri=.*client_id=)/;
const PROVIDER_PATH = /\/(oauth2?|saml2?|sso|oidc|openid|auth)([/?]|$)/i;
const SIGN_IN_PATH =
  /(^|[^a-z])(log-?[io]n|sign[-_]?in|o?auth(2|orize)?|sso|saml2?|oidc|consent|interaction|mfa|2fa|challenge|callback)($|[^a-z])/i;

type Field = HTMLInputElement;

/** The part of the page that is in play: an open modal, else all of it. */
class Scene {
  /** Only where there are shadow trees, which one query cannot see into. */
  private readonly elements =
    document.getElementsByTagName("*")[SMALL_PAGE] === undefined ? withShadowTrees() : undefined;
  private modal: Element | undefined;

  constructor() {
    this.modal = this.shown(MODAL, 1)[0];
    // A notice about cookies hides a sign-in without making it any less of one.
    if (this.modal && this.shown(`${FIELD}, iframe`, 1).length === 0) this.modal = undefined;
  }

  all(css: string): Element[] {
    return (
      this.elements?.filter((each) => each.matches(css)) ?? [...document.querySelectorAll(css)]
    );
  }

  shown<T extends Element>(css: string, most = FEW_CONTROLS): T[] {
    return this.all(css)
      .values()
      .filter((each) => (!this.modal || contains(this.modal, each)) && isShown(each))
      .take(most)
      .toArray() as T[];
  }

  /** Whether the page is not busy with other things. */
  hasControls(most: number): boolean {
    // Not a query, which would go through all of a large page before the first match is counted.
    const main = Iterator.from(this.elements ?? document.getElementsByTagName("*")).filter(
      (each) =>
        each.matches(CONTROL) &&
        (this.modal ? contains(this.modal, each) : !isAside(each)) &&
        isShown(each),
    );
    return main.drop(most).next().done === true;
  }

  /** A modal can ask for the password again, over a page that still shows its sign-out link. */
  isSignedIn(): boolean {
    return !this.modal && this.all(SIGN_OUT).length > 0;
  }
}

export function judgeSignIn(): { kind?: AuthKind; framed: boolean } {
  if (innerWidth < 100 || innerHeight < 100) return { framed: false };
  const scene = new Scene();
  const fields = scene.shown<Field>(FIELD).filter((field) => !isAside(field) && !field.readOnly);
  const kind = askedFor(scene, fields);
  if (kind || fields.length > 0) return { kind, framed: false };
  const frames = scene.shown("iframe, frame", 4);
  const large = frames.some((frame) => frame.clientWidth >= 200 && frame.clientHeight >= 120);
  return {
    framed: large && frames.length < 4 && scene.hasControls(BARE_CONTROLS) && !scene.isSignedIn(),
  };
}

/** A consent form, an account chooser or "approve on your phone": no field, but not there yet. */
export function isMidway(): boolean {
  const place = `${location.hostname.split(".")[0]} ${location.pathname} ${location.hash}`;
  return SIGN_IN_PATH.test(place) && !new Scene().isSignedIn();
}

function askedFor(scene: Scene, fields: Field[]): AuthKind | undefined {
  if (isCodeForm(fields) && scene.hasControls(FEW_CONTROLS)) return "one_time_code";
  if (isSignInForm(scene, fields) && scene.hasControls(FEW_CONTROLS) && !scene.isSignedIn())
    return "sign_in";
  if (hasOpenCaptcha(scene, fields)) return "captcha";
  return fields.length === 0 && leadsToProvider(scene) ? "sign_in" : undefined;
}

function isSignInForm(scene: Scene, fields: Field[]): boolean {
  const forms = [...Map.groupBy(fields, (field) => field.form).values()];
  const changesPassword = forms.some((form) => {
    const passwords = form.filter(isPassword);
    return passwords.length > 2 || (passwords.length > 1 && passwords.some(isCurrentPassword));
  });
  // Forms with a password are left out, since a sign-up form often stands beside the sign-in.
  const unrelated = forms.filter((form) => !form.some(isPassword)).flat();
  if (changesPassword || unrelated.length > 2) return false;
  return forms.some(asksForPassword) || asksForNameFirst(scene, fields);
}

function asksForPassword(form: Field[]): boolean {
  const [password, ...more] = form.filter(isPassword);
  if (!password || more.length > 0 || form.some((field) => /cc-/.test(field.autocomplete)))
    return false;
  if (form.some((field) => field.localName === "textarea")) return false;
  const others = form.filter((field) => field !== password);
  if (isCurrentPassword(password)) return others.length <= 2 && others.filter(isPreset).length < 2;
  // Some sign-in forms say new-password to keep autofill away.
  if (isMidway()) return others.length <= 3;
  return (
    !password.autocomplete.includes("new-password") &&
    !isPreset(password) &&
    !/cv[vc]|csc|key|token|secret/i.test(namesOf(password)) &&
    others.length <= 1
  );
}

/** The first of two steps: the password's field is missing, or hidden until later. */
function asksForNameFirst(scene: Scene, [field, ...more]: Field[]): boolean {
  if (!field || more.length > 0 || isPassword(field)) return false;
  const hiddenPassword = scene
    .all("input[type=password]")
    .some((password) => field.form !== null && (password as Field).form === field.form);
  return (
    ((hiddenPassword || /username|webauthn/.test(field.autocomplete)) && !isPreset(field)) ||
    AUTHORIZATION.test(location.search) ||
    (field.type === "email" && isMidway())
  );
}

function isCodeForm(fields: Field[]): boolean {
  const boxes = fields.filter((field) => field.maxLength === 1);
  if (boxes.length >= 4 && boxes.length <= 8 && fields.length === boxes.length) return true;
  if (fields.some((field) => isPassword(field) && !isCode(field))) return false;
  if (fields.length <= 2 && fields.some(isCode)) return true;
  const [only] = fields;
  return (
    fields.length === 1 &&
    only !== undefined &&
    only.maxLength >= 6 &&
    only.maxLength <= 8 &&
    (only.inputMode === "numeric" || /\\d|0-9/.test(only.pattern)) &&
    !OTHER_NUMBER.test(namesOf(only))
  );
}

function hasOpenCaptcha(scene: Scene, fields: Field[]): boolean {
  const answers = scene.all(CAPTCHA_ANSWER) as Field[];
  if (answers.some((answer) => answer.value !== "")) return false;
  return (
    scene.shown(CAPTCHA_BOX, 1).length > 0 ||
    scene
      .shown<HTMLIFrameElement>("iframe[src]")
      .some(({ src }) => CAPTCHA_FRAME.test(src) && !src.includes("size=invisible")) ||
    (fields.some((field) => field.value === "") &&
      scene.shown(":is(img, canvas):is([src*=captcha i], [id*=captcha i])", 1).length > 0 &&
      scene.hasControls(FEW_CONTROLS))
  );
}

function leadsToProvider(scene: Scene): boolean {
  if (!scene.hasControls(BARE_CONTROLS) || scene.isSignedIn()) return false;
  return (
    AUTHORIZATION.test(location.search) ||
    scene.shown("a[href], form[action]").some((way) => {
      const target = way.getAttribute("href") ?? way.getAttribute("action") ?? "";
      return (
        !isAside(way) && (AUTHORIZATION.test(target) || (isMidway() && PROVIDER_PATH.test(target)))
      );
    })
  );
}

function isPassword(field: Field): boolean {
  return field.type === "password" || isCurrentPassword(field);
}

function isCurrentPassword(field: Field): boolean {
  return field.autocomplete.includes("current-password");
}

function isCode(field: Field): boolean {
  return field.autocomplete.includes("one-time-code") || CODE_NAME.test(namesOf(field));
}

/** Filled in by the server, as a setting is. */
function isPreset(field: Field): boolean {
  return field.defaultValue !== "";
}

function namesOf(field: Field): string {
  return `${field.name} ${field.id} ${field.autocomplete}`;
}

function isAside(element: Element): boolean {
  return closest(element, (each) => each.matches(SURROUNDINGS)) !== undefined;
}

/** Stricter than `isVisible`: decoy fields are tiny or off the page. */
function isShown(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  return box.width > 4 && box.height > 4 && box.right + scrollX > 0 && box.bottom + scrollY > 0;
}

function withShadowTrees(): Element[] | undefined {
  if (!hasShadowTrees(document)) return undefined;
  const elements = allElements(document, SMALL_PAGE * 3);
  return elements.length < SMALL_PAGE * 3 ? elements : undefined;
}
