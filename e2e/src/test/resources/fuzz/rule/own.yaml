cause: shop.license
title: The licence has run out
match:
  - pattern: licence (?P<key>\w+) expired
    facts: {short: '{{key}}'}
summary: Licence {{key}}{{#short}} is over{{/short}}.
steps:
  - {say: Renew it., run: '{{kubectl}} edit secret {{key}}'}
examples: [licence abc expired]
