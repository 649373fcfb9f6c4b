import { generateKeyPairSync } from "node:crypto";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { redactSecrets } from "../../../ingest/sources/secrets/redact.js";

/** What stands between « and » must be masked, and nothing else. */
function expectRedaction(marked) {
  const masked = marked.replaceAll(/«([^]*?)»/g, (_, secret) => secret.replaceAll(/[^\n]/g, "x"));
  expect(redactSecrets(marked.replaceAll(/[«»]/g, ""))).toBe(masked);
}

const random = "q7Zr2LmV9xKd4TbN8wYc3HfJ6sPa1GeU5oRi";

test.each([
  'DB_PASSWORD = "«hunter2»"',
  "password = '«letmein»'",
  'password: str = "«hunter2»"',
  'password: SecretStr = SecretStr("«hunter2»")',
  'PASSWORD = (\n    "«first-half»"\n    "«second-half»"\n)',
  'SECRET_KEY = """«two\nlines9»"""',
  "app.secret_key = b'«_5#y\\'L\"F4\\n»'",
  'config["client_secret"] = "«super-secret-sauce»"',
  '{"apiKey": "«a1b2c3d4»", "name": "a1b2"}',
  'os.environ.get("DB_PASSWORD", "«hunter2»")',
  'os.getenv("DB_PASSWORD") or "«hunter2»"',
  'const token = process.env.AUTH_TOKEN ?? "«t0p-s3cret»";',
  "const dbPassword = `«hunter2»`;",
  'if (password === "«hunter2»") {}',
  '#define WIFI_PASSWORD "«hunter2»"',
  'static const char kPassword[] = "«hunter2»";',
  'const std::string password{"«hunter2»"};',
  'auto secret = R"(«hun"ter2»)";',
  'client.setPassword("«hunter2»");',
  'passphrase = "«correct horse battery staple»"',
  'PASSWORD = "«hunter2»"\nconnect("db", "«hunter2»")',
  'dsn = "host=db password=«hunter2» user=app"',
  "export DB_PASSWORD=«letmein»",
  'SECRET_KEY = "«k9$(x{2}p%s!r7q#8&z@w^m4-0=f»"',
  'GITHUB_TOKEN = "«abcdefghijklmnop»"',
  'PASSWORD = "«密码密码密码»"',
  'get(url, auth=("admin", "«hunter2»"))',
  'user, password = "admin", "«hunter2»"',
  `https://«${random}»@errors.example.com/1`,
  "db:\n  password: «hunter2»\n",
  "tool --password «hunter2» --verbose",
  `MAPS_KEY = "«${random}»"`,
  `headers = {"Authorization": "Bearer «${random}»"}`,
  "postgres://app:«p@ss#w0rd»@db.internal/main",
  "redis://:«hunter2»@cache:6379",
  "postgres://app:«k3/Tz9+w»@db.internal/main, http://localhost:8080/lib@2, http://host:port/@scope",
  'PASSWORD_SALT = "«hunter2»"',
  `# see «ghp_${random}»`,
  `client("«sk-proj-${random}»")`,
  `"\\n«AKIA${"Q7ZR2LMV9XKD4TBN"}»"`,
  `curl -H "X-API-Key: «${random}»" https://example.com`,
  `| API_KEY | «${random}» |`,
  `aws_secret_access_key = «wJalr/${random}»`,
  `set(DEPLOY_TOKEN "«${random}»")`,
  `<Map apiKey={"«${random}»"} />`,
  `API_KEYS = ["«${random}»", "«${random}2»"]`,
  `https://files.example.com/a?v=1&sig=«${random}%3D»`,
  `git+https://«${random}»:«x-oauth-basic»@example.com/a/b`,
  `Bot("«123456789:AA${random}»")`,
  "curl -u admin:«hunter2» https://example.com",
  "mysql -u root -p«hunter2» shop",
  "CREATE USER app WITH PASSWORD '«hunter2»';",
  'smtp.login("app@example.com", "«hunter2»")',
  'jwt.encode(claims, "«hunter2»")',
  "The admin password is `«hunter2»`.",
  'parser.add_argument("--password", default="«hunter2»")',
  'const PASSWORD: &str = "«hunter2»";',
  'builder.password("«hunter2»")',
  'db_pw = "«hunter2»"',
])("masks %j", expectRedaction);

test.each([
  'PASSWORD_FIELD = "password"',
  'password = "password"',
  'checksum = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"',
  'cache_key = "9f86d081884c7d659a2feaa0c55ad015"',
  'api_key = "your-api-key"',
  'api_key = "OPENAI_API_KEY"',
  'password = f"{secret}"',
  'password = password.encode("utf-8")',
  'token = "identifier"',
  'eos_token = "<|endoftext|>"',
  'messages = {"password": "Enter your password."}',
  '{"password": {"type": "string"}}',
  'fields = ["password", "username"]',
  'kind = hidden ? "password" : "checkbox"',
  'query = "password=" + quote(value) + "&user=me"',
  'def sign(private_key: "_RSAPrivateKey"): ...',
  "def check(password2):\n    login(user, password=password2, remember=True)",
  "interface Login {\n  secret: Uint8Array\n}",
  "MAX_TOKEN=4096",
  "key = 0x9E3779B97F4A7C15ULL",
  "def agree(key: X25519Kyber768Draft00): ...",
  "curl -u user:$PASSWORD https://example.com",
  "The password is stored apart.",
  'typeof apiKey === "function"',
  "https://user:password@example.com and https://${user}:${secret}@host and http://localhost:80?to=a@b",
  "a task-scheduler-for-Long-Running-Jobs2",
  'if pem.startswith("-----BEGIN PRIVATE KEY-----"):\n    load_private_key_from_pem_bytes(pem)',
])("leaves %j", expectRedaction);

test.each([
  ["a text block", (lines) => `KEY = """${lines.join("\n")}"""`],
  ["one string", (lines) => `{"pem": "${lines.join("\\n")}"}`],
  ["adjacent strings", (lines) => lines.map((line) => `  "${line}\\n"`).join("\n")],
])("masks every line of a private key written as %s, and none of the code between", (_, write) => {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const lines = privateKey.export({ type: "pkcs8", format: "pem" }).trim().split("\n");
  expectRedaction(write(lines.map((line) => (line.startsWith("-----") ? line : `«${line}»`))));
});

test("keeps the length and every newline, and writes nothing but x", () => {
  const pieces = [
    "password",
    "API_KEY",
    " = ",
    "=",
    ": ",
    '"',
    "'",
    '"""',
    "\\",
    "\n",
    "hunter2",
    random,
    "://u:",
    "@h",
    "😀",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: "max" }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, (text) => {
      const redacted = redactSecrets(text);
      const kept = (unit, at) => redacted[at] === unit || (redacted[at] === "x" && unit !== "\n");
      return redacted.length === text.length && text.split("").every(kept);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("an INI value is redacted, and a variable in its place is kept", () => {
  expect(redactSecrets("[db]\npassword = hunter2x\n")).not.toContain("hunter2x");
  const code = "hunter2x = load()\npassword = hunter2x\nsecret = 0x1F2A3B\n\ttoken = fresh2token\n";
  expect(redactSecrets(code)).toBe(code);
});
