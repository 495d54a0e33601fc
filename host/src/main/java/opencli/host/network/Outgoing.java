package opencli.host.network;

/**
 * A request to send from a page.
 *
 * @param cookies whether they go with it even to another origin, whose CORS rules must then allow
 *     that
 */
record Outgoing(String method, String url, Headers headers, Body body, boolean cookies) {
  boolean writes() {
    return !method.equals("GET") && !method.equals("HEAD");
  }

  Outgoing withUrl(String other) {
    return new Outgoing(method, other, headers, body, cookies);
  }

  Outgoing withBody(String other) {
    return new Outgoing(method, url, headers, Body.of(other), cookies);
  }
}
