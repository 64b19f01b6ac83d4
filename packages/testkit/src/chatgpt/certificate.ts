// Codex accepts a ChatGPT backend only over HTTPS. This key is no secret: its certificate is valid
// for 127.0.0.1 alone, can sign no other, and is trusted only by a Codex that is told to trust it.
import { createPrivateKey } from "node:crypto";

export const LOOPBACK_CERTIFICATE: string = `-----BEGIN CERTIFICATE-----
MIIBbjCCARSgAwIBAgIBATAKBggqhkjOPQQDAjAUMRIwEAYDVQQDDAkxMjcuMC4w
LjEwIBcNMjAwMTAxMDAwMDAwWhgPMjEyMDAxMDEwMDAwMDBaMBQxEjAQBgNVBAMM
CTEyNy4wLjAuMTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABCSBbpe/wgsgvrFc
0BoUOvknxwxdmEPvOk9kUtVprGqGiAjdL7YnGjHtdqc+xyVC6OqDlA31kVirImTF
C+EHgu2jVTBTMA8GA1UdEQQIMAaHBH8AAAEwDAYDVR0TAQH/BAIwADATBgNVHSUE
DDAKBggrBgEFBQcDATAdBgNVHQ4EFgQUDqiM/L84oiKkGGnxL3Kr7TRXcGkwCgYI
KoZIzj0EAwIDSAAwRQIhAL1x1saSxjIUQqqjk77T12YRmFKOK7gWZREo2vRBLuYh
AiAyxVhx/rLeC43yjIxcfxdpe/CWSjiqO3VNo9G2qTUtYg==
-----END CERTIFICATE-----
`;

const KEY = {
  kty: "EC",
  x: "JIFul7_CCyC-sVzQGhQ6-SfHDF2YQ-86T2RS1WmsaoY",
  y: "iAjdL7YnGjHtdqc-xyVC6OqDlA31kVirImTFC-EHgu0",
  crv: "P-256",
  d: "LiWSMQuoyswmUANDPmjsIaNKh59ppY0cnZ0Qws92Y_A",
};

export function loopbackIdentity(): { cert: string; key: string | Buffer } {
  const key = createPrivateKey({ key: KEY, format: "jwk" });
  return { cert: LOOPBACK_CERTIFICATE, key: key.export({ type: "pkcs8", format: "pem" }) };
}
