import type { MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';

/** Any port, so that a forwarded one works. A name that an attacker points at this machine is none of these. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

/** Answers only requests that are addressed to this machine, and that no other site's page has made. */
export const ownPagesOnly: MiddlewareHandler = async ({ req, header }, next) => {
  header('Cache-Control', 'no-store');
  const [host = '', origin, site] = ['host', 'origin', 'sec-fetch-site'].map((name) => req.header(name));
  if (!LOOPBACK_HOST.test(host)) throw new HTTPException(403, { message: 'the Host is not this machine' });
  const foreignOrigin = origin !== undefined && origin.toLowerCase() !== `http://${host.toLowerCase()}`;
  // Another site may link to the page itself, which holds no data.
  const foreignSite = req.path !== '/' && site !== undefined && site !== 'same-origin' && site !== 'none';
  if (foreignOrigin || foreignSite) throw new HTTPException(403, { message: 'requests from other sites are refused' });
  await next();
};

export const strictHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
});
