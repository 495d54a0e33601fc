// An OpenID Connect provider on a free loopback port, for the client at the given redirect URI.
// It prints its port, and takes any name and password.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const server = createServer().listen(0, "127.0.0.1", () => {
  const { port } = server.address();
  const provider = new Provider(`http://provider.localhost:${port}`, {
    clients: [
      { client_id: "mail", client_secret: "mail-secret", redirect_uris: [process.argv[2]] },
    ],
    cookies: { keys: ["test"] },
    pkce: { required: () => false },
  });
  // Its built-in pages load a font from the internet.
  provider.use(async (context, next) => {
    await next();
    if (typeof context.body === "string")
      context.body = context.body.replace(/@import [^;]+;/g, "");
  });
  server.on("request", provider.callback());
  console.log(`port ${port} ready`);
});
